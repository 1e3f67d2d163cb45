// Gridbench's hold on one worker: a Child that calls a solver, and whose limits hold for each call by itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "harness/measure/worker/protocol.hpp"
#include "harness/measure/worker/self_watch.hpp"
#include "harness/process/child.hpp"

namespace gridbench {

/// What a program is started as, to be a worker.
inline constexpr std::string_view kWorkerRole = "solves";

class Worker;

/// A worker to fork, or else a program to start.
struct WorkerSource {
  std::shared_ptr<Worker> parent = {};
  std::string program = {};
};

/// Why a worker gave no reply.
struct WorkerEnd {
  Status status = Status::crash;  ///< Or `timeout`, or `memory`.
  std::string cause;              ///< Of a crash, such as "a call of exit()".
  bool made_a_call = false;       ///< Since the request. If so, the next two are of the last one.
  Call call = Call::solve;
  std::size_t place = 0;
  std::int64_t elapsed_ns = 0;  ///< Roughly.
};

/// Each member that finds the worker gone throws CannotFinish if that is the machine's doing, and not the solver's.
class Worker {
 public:
  /// Null if the source's parent is gone, or its program does not greet. With `quiet`, a program's streams lead
  /// nowhere. Throws CannotFinish if there can be no new process, and BadInput if the program cannot be run or is of
  /// another release.
  static std::shared_ptr<Worker> start(const WorkerSource& source, bool quiet = false);

  /// One that is made in this way serves only as a parent.
  explicit Worker(std::shared_ptr<Child> child) : child_(std::move(child)) {}

  /// For a request that calls no solver. Empty if the worker is gone. Throws BadInput if it refuses. For any thread.
  std::optional<Message> ask(Message& request);

  /// For a request that does. If the reply is empty, the worker is gone and `end` says why. Throws Interrupted.
  std::optional<Message> supervise(Message& request, const Limits& limits, WorkerEnd& end);

  /// Has the worker wake up on this thread's CPU, which is about to fall idle and has the request in its cache.
  void call_to_this_cpu() const;

  void end() { child_->end(); }

 private:
  bool greet(const std::string& program);
  std::string cause_of_death();

  std::shared_ptr<Child> child_;
  std::shared_ptr<Activity> activity_;
};

}  // namespace gridbench
