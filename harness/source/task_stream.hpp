// Hands out a plan's instances one at a time, so that memory does not follow their number.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "harness/source/plan.hpp"
#include "harness/source/recipes.hpp"

namespace gridbench {

/// An instance that has been read, or that is still to be generated.
struct Task {
  const Part* part = nullptr;
  std::int64_t number = 0;
  std::optional<Case> from_file;  ///< Or one of the queries on a generated grid.

  std::int64_t cell_count() const;
  /// The costly half of a task, which any thread may do.
  Instance instance() const;
  /// What `generate` needs to make the instance again, where that is known.
  std::optional<Recipe> recipe() const;
  /// Of the problem, the grid and the ends of `made`, which is its instance(). It is stored, so it must never change.
  std::uint64_t case_hash(const Instance& made) const;
};

class TaskStream {
 public:
  TaskStream(const Plan& plan, Shard shard) : plan_(plan), shard_(shard) {}
  /// From `first` on, which is one of the plan's parts.
  TaskStream(const Plan& plan, Shard shard, const Part& first)
      : plan_(plan), shard_(shard), part_(static_cast<std::size_t>(&first - plan.parts.data())) {}

  /// The shard's next task; empty at the end.
  std::optional<Task> next();

 private:
  /// Of the shard's task at that place in the part.
  std::int64_t number_at(const Part& part, std::int64_t place) const;
  Case read_case(const Part& part, std::int64_t number);
  Case draw_query(const Part& part, std::int64_t number);
  /// Reads all of a scenario that goes to and fro between maps, so that each map's queries can come together.
  void sort_by_map(const Part& part);

  const Plan& plan_;
  Shard shard_;
  std::size_t part_ = 0;
  std::int64_t given_from_part_ = 0;
  std::unique_ptr<CaseSource> cases_;
  std::int64_t cases_read_ = 0;
  std::deque<Task> sorted_;
  std::optional<RandomQueries> queries_;
  std::uint64_t seed_of_queries_ = 0;
};

}  // namespace gridbench
