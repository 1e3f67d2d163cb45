// What gridbench and a worker say to each other.
//
// A worker is a process that runs one C++ solver for one job, so that whatever the solver does to its process costs
// no more than a row. It is a fork of this program or, for `ab`, another program that is built on gridbench. It greets,
// and then gives one reply to each request. While it works, it keeps a page of shared memory up to date.
#pragma once

#include <sched.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/binary_message.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/measure/timer.hpp"
#include "harness/measure/timers/in_process.hpp"

namespace gridbench {

/// Makes a program a worker, with the two descriptors below.
inline constexpr std::string_view kWorkerFlag = "--serve-solves";
inline constexpr int kWorkerSocket = 3;
inline constexpr int kWorkerActivity = 4;

/// Its number changes with anything in this file, since the two ends may come from different releases.
inline constexpr std::string_view kWorkerGreeting = "gridbench worker 2";

/// The first thing in a request. A reply starts with a text, which is empty unless the request is refused.
enum class Request : std::int32_t {
  list,           ///< The problem's name. Replies with the names of its solvers: all, the usual, the added.
  set_up,         ///< The problem's name, a spelling, a vector target, a method. Replies with the solver's facts.
  build_indexes,  ///< The CPUs to use, and instances. Replies with whether it was paused, and a turn.
  time,           ///< The same, then the members of TurnRules.
  fork,           ///< Comes with a new worker's two descriptors. Replies with its process id, or with minus the error.
  collect,        ///< Such an id. Replies with its wait status, once it has ended.
};

/// What a worker is doing, for whoever watches it or finds it dead.
struct Activity {
  /// Grows at the start and at the end of each call of the solver, so it is odd during one.
  std::atomic<std::uint64_t> steps{0};
  /// Of the latest call.
  std::atomic<Call> call{Call::solve};
  std::atomic<std::uint64_t> place{0};
  /// With more resident memory than this, the solver is past its limit. 0 until that is known.
  std::atomic<std::int64_t> most_resident_bytes{0};
  /// Set by a worker that ends itself for that reason.
  std::atomic<bool> is_past_memory{false};
};

/// Maps the Activity that a descriptor holds. Throws CannotFinish.
std::shared_ptr<Activity> map_activity(int descriptor);

void put_method(const TimingMethod& method, Message& message);
TimingMethod take_method(Message& message);

/// All but its functions and its problem.
void put_facts(const PreparedSolver& solver, Message& message);
PreparedSolver take_facts(Message& message);

void put_turn(const Turn& turn, Message& message);
Turn take_turn(Message& message, std::size_t size);

/// A grid is sent once, and then named by its address at the sender. A request with a new grid makes both ends forget
/// the grids that it does not use.
class GridSender {
 public:
  void put_instances(Instances instances, Message& message);

 private:
  std::unordered_map<const Grid*, std::weak_ptr<const Grid>> sent_;
};

class GridReceiver {
 public:
  std::vector<Instance> take_instances(Problem problem, Message& message);
  /// About what the grids that it holds take.
  std::int64_t bytes() const { return bytes_; }

 private:
  std::unordered_map<std::uint64_t, std::shared_ptr<const Grid>> received_;
  std::int64_t bytes_ = 0;
};

}  // namespace gridbench
