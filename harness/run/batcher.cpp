#include "harness/run/batcher.hpp"

#include <algorithm>
#include <utility>

#include "base/interrupts.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr double kTargetNs = 30e6;
constexpr std::size_t kMostTasks = 1024;
/// So that a batch's own grids fit in the second-level cache.
constexpr std::int64_t kMostCellsHeld = std::int64_t{1} << 22;
/// One quick instance says little about the next hundred.
constexpr double kMostGrowth = 8;

}  // namespace

IndexPlan::IndexPlan(const Schedule& schedule, std::function<bool(const Task&)> is_wanted)
    : schedule_(schedule), is_wanted_(std::move(is_wanted)) {
  for (const Part& part : schedule.plan().parts) {
    if (part.group || part.queried_group || !schedule.has_index_on(part)) continue;
    start_looking_at(part);
    count_queries_before(part.first_number + part.count);
  }
  ahead_.reset();
  std::erase_if(by_hash_, [](const auto& entry) { return entry.second.queries_left == 1; });
}

void IndexPlan::start_looking_at(const Part& part) {
  ahead_.emplace(schedule_.plan(), schedule_.shard(), part);
  part_ahead_ = &part;
  counted_below_ = part.first_number;
}

void IndexPlan::count_queries_before(std::int64_t number) {
  const bool lists_queries =
      std::ranges::count(schedule_.solvers_of(*part_ahead_), SolverKind::gppc, &PreparedSolver::kind) > 0;
  const Shard shard = schedule_.shard();
  for (std::int64_t left = shard.share_below(number) - shard.share_below(counted_below_); left > 0 && !interrupted();
       --left) {
    const Task task = ahead_->next().value();
    if (!is_wanted_(task)) continue;
    GridInUse& in_use = by_hash_[hash_of_grid(task)];
    ++in_use.queries_left;
    if (lists_queries) in_use.queries.emplace_back(task.from_file->instance.start, task.from_file->instance.goal);
  }
  counted_below_ = number;
}

std::uint64_t IndexPlan::hash_of_grid(const Task& task) {
  constexpr std::size_t kMostKnown = 4096;
  if (known_hashes_.size() > kMostKnown) known_hashes_.clear();
  const std::shared_ptr<const Grid>& grid = task.from_file->instance.grid;
  auto& [known, hash] = known_hashes_[grid.get()];
  if (known.expired()) {
    known = grid;
    hash = hash_of(*grid);
  }
  return hash;
}

std::shared_ptr<SharedIndexes> IndexPlan::indexes_for(Task& task) {
  const Part& part = *task.part;
  if (!task.from_file || !schedule_.has_index_on(part)) return nullptr;
  if (part.queried_group && part.queried_group->queries > 1) {
    // There may be no end of generated grids, so each one's queries are counted only when it comes up.
    if (part_ahead_ != &part) start_looking_at(part);
    const std::int64_t queries = part.queried_group->queries;
    count_queries_before(task.number - (task.number - part.first_number) % queries + queries);
  }
  if (by_hash_.empty()) return nullptr;
  const auto found = by_hash_.find(hash_of_grid(task));
  if (found == by_hash_.end()) return nullptr;
  GridInUse& in_use = found->second;
  std::shared_ptr<const Grid>& grid = task.from_file->instance.grid;
  if (!in_use.grid) in_use = {in_use.queries_left, grid, std::make_shared<SharedIndexes>(std::move(in_use.queries))};
  std::shared_ptr<SharedIndexes> indexes;
  if (grid == in_use.grid || grid == last_compared_.lock() || *grid == *in_use.grid) {
    last_compared_ = std::exchange(grid, in_use.grid);
    indexes = in_use.indexes;
  }
  if (--in_use.queries_left == 0) by_hash_.erase(found);
  return indexes;
}

Batcher::Batcher(const Schedule& schedule, const NumberRanges& done, std::function<void(const Task&)> skip)
    : plan_(schedule.plan()),
      shard_(schedule.shard()),
      done_(done),
      skip_(std::move(skip)),
      tasks_(plan_, shard_),
      index_plan_(schedule, [this](const Task& task) { return !is_done(task); }),
      cells_per_batch_(plan_.parts.size()) {}

std::optional<Task> Batcher::take() {
  if (held_over_) return std::exchange(held_over_, std::nullopt);
  std::optional<Task> task = tasks_.next();
  for (; task && is_done(*task) && !interrupted(); task = tasks_.next()) skip_(*task);
  return interrupted() ? std::nullopt : std::move(task);
}

Batch Batcher::next() {
  Batch batch;
  std::vector<Task>& tasks = batch.tasks;
  std::int64_t cells = 0;
  std::int64_t cells_held = 0;
  const Grid* last_grid = nullptr;
  while (std::optional<Task> task = take()) {
    const Grid* grid = task->from_file ? task->from_file->instance.grid.get() : nullptr;
    const bool has_new_grid = grid == nullptr || grid != last_grid;
    last_grid = grid;
    cells += task->cell_count();
    cells_held += has_new_grid ? task->cell_count() : 0;
    // A batch ends with a shared index, which can then be freed before the job builds the next.
    if (!tasks.empty() &&
        (task->part != tasks.front().part || tasks.size() == kMostTasks || cells > cells_per_batch(*task->part) ||
         (has_new_grid && (cells_held > kMostCellsHeld || batch.indexes.back())))) {
      held_over_ = std::move(task);
      break;
    }
    batch.indexes.push_back(index_plan_.indexes_for(*task));
    tasks.push_back(std::move(*task));
  }
  return batch;
}

void Batcher::learn(const std::vector<Task>& batch, double solve_ns) {
  double cells = 0;
  for (const Task& task : batch) cells += task.cell_count();
  cells_per_batch(*batch.front().part) = cells * std::min(kTargetNs / std::max(solve_ns, 1.0), kMostGrowth);
}

}  // namespace gridbench
