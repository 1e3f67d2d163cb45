// What gridbench and a worker say to each other.
//
// A worker is a process that runs one C++ solver for one job, so that whatever the solver does to its process costs
// no more than a row. It is a fork of this program or, for `ab`, another program that is built on gridbench. It gives
// one reply to each request. While it works, it keeps a page of shared memory up to date.
#pragma once

#include <sched.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "harness/measure/prepared_solver.hpp"
#include "harness/measure/timer.hpp"
#include "harness/measure/timers/in_process.hpp"
#include "harness/process/message.hpp"

namespace gridbench {

/// Its number changes with anything in this file, since the two ends may come from different releases.
inline constexpr std::string_view kWorkerGreeting = "gridbench worker 2";

/// The first thing in a request.
enum class Request : std::int32_t {
  greet,          ///< Comes first, with the descriptor of an Activity. Replies with the greeting.
  list,           ///< The problem's name. Replies with the names of its solvers: all, the usual, the added.
  set_up,         ///< The problem's name, a spelling, a vector target, a method. Replies with the solver's facts.
  build_indexes,  ///< The CPUs to use, and instances. Replies with whether it was paused, and a turn.
  time,           ///< The same, then the members of TurnRules.
};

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
