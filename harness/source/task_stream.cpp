#include "harness/source/task_stream.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/interrupts.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

std::uint64_t seed_of(const Part& part, std::int64_t number) {
  const std::int64_t place = number - part.first_number;
  if (part.group) return part.group->seed_of_grid(place);
  return part.queried_group->seed_of_grid(place / part.queried_group->queries);
}

}  // namespace

std::int64_t Task::cell_count() const {
  return from_file ? bulk_of(from_file->instance) : static_cast<std::int64_t>(part->mean_cells);
}

Instance Task::instance() const {
  if (from_file) return from_file->instance;
  const ExpendableWork drawing;
  return part->group->generator.generate(seed_of(*part, number));
}

std::optional<Recipe> Task::recipe() const {
  if (const auto& group = part->group ? part->group : part->queried_group) {
    return group->generator.recipe(seed_of(*part, number));
  }
  const std::optional<CaseLabel>& label = from_file->label;
  const bool is_unedited = label && label->grid_hash == label_for(from_file->instance, {}).grid_hash;
  return is_unedited ? label->recipe : std::nullopt;
}

std::uint64_t Task::case_hash(const Instance& made) const {
  const Traits& traits = traits_of(made.problem);
  const std::uint64_t of_grid = from_file && from_file->scenario ? from_file->scenario->map_hash : hash_of(*made.grid);
  const std::uint64_t hash =
      with_parameters_and_cases(XXH3_64bits_withSeed(traits.name.data(), traits.name.size(), of_grid), made);
  if (traits.ends == Ends::none) return hash;
  const std::array<Cell, 2> both{made.start, made.goal};
  const auto ends = traits.ends == Ends::sources ? std::span<const Cell>(made.sources) : std::span<const Cell>(both);
  return XXH3_64bits_withSeed(ends.data(), ends.size_bytes(), hash);
}

std::optional<Task> TaskStream::next() {
  while (part_ < plan_.parts.size() && given_from_part_ == shard_.share_of(plan_.parts[part_])) {
    ++part_;
    given_from_part_ = 0;
    cases_.reset();
    queries_.reset();
  }
  if (part_ == plan_.parts.size()) return std::nullopt;
  const Part& part = plan_.parts[part_];
  const std::int64_t place = given_from_part_++;
  const std::int64_t number = number_at(part, place);
  if (part.group) return Task{&part, number, std::nullopt};
  if (part.queried_group) return Task{&part, number, draw_query(part, number)};
  if (!plan_.inputs[part.input].file->facts().mixes_maps) return Task{&part, number, read_case(part, number)};
  if (place == 0) sort_by_map(part);
  Task task = std::move(sorted_.front());
  sorted_.pop_front();
  return task;
}

std::int64_t TaskStream::number_at(const Part& part, std::int64_t place) const {
  return (shard_.share_below(part.first_number) + place) * shard_.count + shard_.index;
}

Case TaskStream::read_case(const Part& part, std::int64_t number) {
  if (!cases_) {
    cases_ = plan_.inputs[part.input].file->read_again();
    cases_read_ = 0;
  }
  const ExpendableWork reading;
  for (;;) {
    Case next = cases_->next().value();
    if (part.first_number + cases_read_++ == number) return next;
  }
}

Case TaskStream::draw_query(const Part& part, std::int64_t number) {
  const std::uint64_t seed = seed_of(part, number);
  if (!queries_ || seed != seed_of_queries_) {
    const ExpendableWork drawing;
    queries_.emplace(part.queried_group->generator.generate(seed), seed);
    seed_of_queries_ = seed;
  }
  return {queries_->query((number - part.first_number) % part.queried_group->queries)};
}

void TaskStream::sort_by_map(const Part& part) {
  std::map<std::uint64_t, std::size_t> ranks;
  for (std::int64_t place = 0; place < shard_.share_of(part); ++place) {
    const std::int64_t number = number_at(part, place);
    sorted_.push_back({&part, number, read_case(part, number)});
    ranks.try_emplace(sorted_.back().from_file->scenario->map_hash, ranks.size());
  }
  std::ranges::stable_sort(sorted_, {}, [&](const Task& task) { return ranks.at(task.from_file->scenario->map_hash); });
}

}  // namespace gridbench
