#include "harness/call_scope.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>

#include "base/interrupts.hpp"
#include "base/outputs.hpp"
#include "base/threads.hpp"
#include "harness/external/programs.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/measure/worker/serve.hpp"
#include "harness/measure/worker/worker.hpp"
#include "harness/process/pauses.hpp"
#include "harness/process/watcher.hpp"

namespace gridbench {
namespace {

/// Not a mutex, which a fork would find locked for ever.
std::atomic<pid_t> process_in_call{0};
const CallScope* scope_with_catalog = nullptr;

}  // namespace

CallScope::CallScope(const std::stop_token& stop) {
  while (process_in_call.exchange(getpid()) == getpid()) {
    if (stop.stop_requested()) throw Interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  interrupt_requested = false;
  on_stop_.emplace(stop, [] { interrupt_requested = true; });
}

CallScope::CallScope(const Catalog& catalog, const std::stop_token& stop, WithThreads workers) : CallScope(stop) {
  const char* in_process = std::getenv("GRIDBENCH_IN_PROCESS");
  if (in_process == nullptr || std::string_view(in_process) != "1") {
    WorkerSource source;
    // A host's fork would carry all of its memory, and run the fork handlers of whatever it has loaded.
    if (is_in_host() || (has_other_threads() && workers == WithThreads::new_starts)) {
      source.program = own_program();
    } else {
      if (has_other_threads()) end_idle_threads();
      source.parent = std::make_shared<Worker>(
          Child::fork_here([&](Descriptor socket) { serve_solves(catalog, std::move(socket)); }));
    }
    workers_ = std::make_shared<const WorkerSource>(std::move(source));
  }
  catalog_ = &catalog;
  scope_with_catalog = this;
}

CallScope::~CallScope() {
  scope_with_catalog = nullptr;
  if (workers_ && workers_->parent) workers_->parent->end();
  end_parent_of_watchers();
  stop_watching_for_pauses();
  limit_compilers(std::nullopt);
  forget_inputs();
  on_stop_.reset();
  interrupt_requested = false;
  process_in_call = 0;
}

void give_workers(const Solver& solver, PreparedSolver& prepared) {
  const CallScope* scope = scope_with_catalog;
  const auto is_it = [&](const Solver& each) { return &each == &solver; };
  if (scope == nullptr || std::ranges::none_of(scope->catalog_->solvers, is_it)) return;
  if (scope->workers_) prepared.kind = SolverKind::worker;
  prepared.workers = scope->workers_;
  prepared.is_added = scope->catalog_->is_added(solver);
}

}  // namespace gridbench
