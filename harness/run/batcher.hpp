// Groups a run's tasks into batches: large enough that short solves are timed apart from their own repeats, and small
// enough that the threads share the work evenly and little is lost in an interruption.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "harness/measure/shared_indexes.hpp"
#include "harness/run/schedule.hpp"
#include "harness/source/task_stream.hpp"

namespace gridbench {

/// A set of whole numbers that come in nearly in order, kept as ranges so that it stays small.
class NumberRanges {
 public:
  bool contains(std::int64_t number) const {
    const auto after = end_by_begin_.upper_bound(number);
    return after != end_by_begin_.begin() && number < std::prev(after)->second;
  }

  /// False if it was there already.
  bool insert(std::int64_t number) {
    if (contains(number)) return false;
    const auto following = end_by_begin_.extract(number + 1);
    const std::int64_t end = following ? following.mapped() : number + 1;
    const std::int64_t begin = contains(number - 1) ? std::prev(end_by_begin_.upper_bound(number))->first : number;
    end_by_begin_[begin] = end;
    return true;
  }

 private:
  std::map<std::int64_t, std::int64_t> end_by_begin_;
};

/// Knows which grids of a run have several queries, and which query is each one's last. So a grid's indexes are built
/// once and freed as soon as can be, in whatever order and in however many files its queries come.
/// For one thread at a time.
class IndexPlan {
 public:
  /// Reads the run's files through if a solver has an index. Tasks that `is_wanted` refuses will not come.
  IndexPlan(const Schedule& schedule, std::function<bool(const Task&)> is_wanted);

  /// For each task in turn. Null unless its grid has other queries; those all get the same Grid object.
  std::shared_ptr<SharedIndexes> indexes_for(Task& task);

 private:
  struct GridInUse {
    std::int64_t queries_left = 0;
    std::shared_ptr<const Grid> grid;
    std::shared_ptr<SharedIndexes> indexes;
    std::vector<std::pair<Cell, Cell>> queries = {};
  };

  void start_looking_at(const Part& part);
  void count_queries_before(std::int64_t number);
  std::uint64_t hash_of_grid(const Task& task);

  const Schedule& schedule_;
  std::function<bool(const Task&)> is_wanted_;
  /// Runs ahead of the run's own stream, through one part.
  std::optional<TaskStream> ahead_;
  const Part* part_ahead_ = nullptr;
  std::int64_t counted_below_ = 0;
  std::unordered_map<std::uint64_t, GridInUse> by_hash_;
  /// A scenario's queries share their map, which is then looked at once.
  std::unordered_map<const Grid*, std::pair<std::weak_ptr<const Grid>, std::uint64_t>> known_hashes_;
  std::weak_ptr<const Grid> last_compared_;
};

struct Batch {
  std::vector<Task> tasks;
  /// For each task, as MeasuredCase::indexes.
  std::vector<std::shared_ptr<SharedIndexes>> indexes;
};

class Batcher {
 public:
  /// `done` holds the places within the shard of the tasks to leave out, and `skip` is told of each.
  Batcher(const Schedule& schedule, const NumberRanges& done, std::function<void(const Task&)> skip);

  /// Tasks of one part; empty at the end. For one thread at a time.
  Batch next();

  /// Says how long a batch's solves took, which sets the size of the next ones of its part. For any thread.
  void learn(const std::vector<Task>& batch, double solve_ns);

 private:
  bool is_done(const Task& task) const { return done_.contains(task.number / shard_.count); }
  std::optional<Task> take();
  std::atomic<double>& cells_per_batch(const Part& part) {
    return cells_per_batch_[static_cast<std::size_t>(&part - plan_.parts.data())];
  }

  const Plan& plan_;
  Shard shard_;
  const NumberRanges& done_;
  std::function<void(const Task&)> skip_;
  TaskStream tasks_;
  IndexPlan index_plan_;
  std::optional<Task> held_over_;
  std::vector<std::atomic<double>> cells_per_batch_;
};

}  // namespace gridbench
