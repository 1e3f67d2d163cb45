// The calls of gridbench/arrays.hpp.
#include <fmt/core.h>

#include <algorithm>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "gridbench/arrays.hpp"
#include "harness/library/calls.hpp"
#include "problems/arrays/answer_arrays.hpp"
#include "problems/arrays/dataset_file.hpp"

namespace gridbench {
namespace {

template <class Item>
std::vector<Item> part_of(const std::vector<Item>& items, std::size_t first, std::size_t count) {
  const auto at = [&](std::size_t place) { return items.begin() + std::min(place, items.size()); };
  return {at(first), at(first + count)};
}

}  // namespace

/// Any shortest answer is right, since a dataset does not say which tie-break its author meant.
void judge_before_saving(const Dataset& dataset, std::int64_t first_index, std::optional<double> timeout_seconds) {
  CheckRequest request{.any_shortest = true};
  if (timeout_seconds) request.resources.timeout_seconds = timeout_seconds;
  const auto answer_to = [&](std::size_t index) { return Measurement::of_read({dataset.answers[index], {}}); };
  const std::vector<CheckedAnswer> checked = check_answers(dataset.instances, answer_to, request);
  for (std::int64_t index = 0; index < std::ssize(checked); ++index) {
    const bool is_wrong = checked[index].status == Status::wrong;
    if (is_wrong || (checked[index].status != Status::ok && !dataset.answers_are_exact)) {
      throw BadInput(fmt::format("a dataset holds best answers, and the answer at index {} is {}: {}",
                                 first_index + index, is_wrong ? "wrong" : "unproven", checked[index].reason));
    }
  }
}

std::vector<CheckedAnswer> check(std::span<const Instance> instances, std::span<const std::optional<ArrayView>> answers,
                                 const CheckRequest& request, const Caller& caller) {
  if (answers.size() != instances.size())
    throw BadInput(fmt::format("there are {} answers for {} instances", answers.size(), instances.size()));
  const auto answer_to = [&](std::size_t index) {
    return Measurement::of_read(answer_in(instances[index], answers[index]));
  };
  std::vector<CheckedAnswer> checked;
  call_as_library(caller, false, [&](const Catalog&) {
    check_instances(instances);
    checked = check_answers(instances, answer_to, request);
  });
  return checked;
}

Dataset load_dataset(const std::filesystem::path& path, std::optional<Problem> problem, const Caller& caller) {
  Dataset dataset;
  call_as_library(caller, false, [&](const Catalog&) { dataset = read_npz_dataset(path, problem); });
  return dataset;
}

void save_dataset(const std::filesystem::path& path, const Dataset& dataset, const Caller& caller) {
  constexpr std::int64_t kCellsAtOnce = 1 << 20;
  const std::size_t count = dataset.instances.size();
  if (count == 0) throw BadInput("there is no case to save");
  if (!has_npz_ending(path)) throw BadInput(path.string() + ": a dataset's name ends in .npz");
  for (const std::size_t size : {dataset.seeds.size(), dataset.answers.size()}) {
    if (size != 0 && size != count)
      throw BadInput(fmt::format("there are {} seeds or answers for {} instances", size, count));
  }
  call_as_library(caller, false, [&](const Catalog&) {
    check_instances(dataset.instances);
    DatasetWriter writer(path, dataset.instances.front().problem);
    if (!dataset.answers.empty()) judge_before_saving(dataset);
    const std::size_t at_once = kCellsAtOnce / dataset.instances.front().grid->cell_count() + 1;
    for (std::size_t first = 0; first < count; first += at_once) {
      if (interrupted()) throw Interrupted();
      writer.add({part_of(dataset.instances, first, at_once), part_of(dataset.seeds, first, at_once),
                  part_of(dataset.answers, first, at_once), dataset.family, dataset.density});
    }
    writer.commit();
  });
}

}  // namespace gridbench
