#include "harness/measure/crash_guard.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <utility>
#include <vector>

#include "harness/exit_code.hpp"

namespace gridbench {
namespace {

constexpr std::array<std::pair<int, std::string_view>, 6> kFatalSignals{{{SIGSEGV, "a segmentation fault"},
                                                                         {SIGBUS, "a bus error"},
                                                                         {SIGFPE, "an arithmetic fault"},
                                                                         {SIGILL, "an illegal instruction"},
                                                                         {SIGTRAP, "a trap"},
                                                                         {SIGABRT, "an abort"}}};

thread_local const SolveInProgress* solve_on_this_thread = nullptr;
std::atomic<const SolveInProgress*> only_solve{nullptr};
bool solves_are_one_at_a_time = false;
CrashGuard::LastWords guard_last_words;
std::array<struct sigaction, kFatalSignals.size()> earlier_actions;

/// Returns only if no solve is to blame.
void blame_solve(std::string_view cause) {
  const SolveInProgress* solve = solve_on_this_thread != nullptr ? solve_on_this_thread : only_solve.load();
  if (solve == nullptr || !guard_last_words) return;
  alarm(5);  // In case a damaged heap hangs the last words.
  static std::atomic_flag someone_is_dying;
  while (someone_is_dying.test_and_set()) pause();
  write_last_words({"gridbench: the solver ", solve->solver, " brought the process down with ", cause,
                    solve->instance_id.empty() ? " on a warm-up grid" : " on instance ", solve->instance_id, "\n"});
  guard_last_words(*solve, cause);
  _exit(static_cast<int>(ExitCode::finding));
}

void on_fatal_signal(int number) {
  for (const auto& [fatal, cause] : kFatalSignals) {
    if (fatal == number) blame_solve(cause);
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

/// A handler needs a stack of its own to report that the thread's has overflowed.
struct SignalStack {
  SignalStack() : memory(1 << 18) {
    const stack_t stack{memory.data(), 0, memory.size()};
    sigaltstack(&stack, &earlier);
  }
  ~SignalStack() { sigaltstack(&earlier, nullptr); }

  std::vector<char> memory;
  stack_t earlier{};
};

}  // namespace

SolveInProgress::SolveInProgress(std::string_view solver_label, const Instance& solved, std::string_view id)
    : solver(solver_label), instance(solved), instance_id(id) {
  thread_local const SignalStack signal_stack;
  solve_on_this_thread = this;
  if (solves_are_one_at_a_time) only_solve.store(this, std::memory_order_release);
}

SolveInProgress::~SolveInProgress() {
  solve_on_this_thread = nullptr;
  if (solves_are_one_at_a_time) only_solve.store(nullptr, std::memory_order_release);
}

CrashGuard::CrashGuard(LastWords last_words, bool one_solve_at_a_time) {
  guard_last_words = std::move(last_words);
  solves_are_one_at_a_time = one_solve_at_a_time;
  [[maybe_unused]] static const int registered = std::atexit([] { blame_solve("a call of exit()"); });
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK;
  for (std::size_t index = 0; index < kFatalSignals.size(); ++index) {
    sigaction(kFatalSignals[index].first, &action, &earlier_actions[index]);
  }
}

CrashGuard::~CrashGuard() {
  for (std::size_t index = 0; index < kFatalSignals.size(); ++index) {
    sigaction(kFatalSignals[index].first, &earlier_actions[index], nullptr);
  }
  guard_last_words = nullptr;
}

void write_last_words(std::initializer_list<std::string_view> pieces, int descriptor) {
  std::array<iovec, 16> parts{};
  std::size_t count = 0;
  for (const std::string_view piece : pieces) parts.at(count++) = {const_cast<char*>(piece.data()), piece.size()};
  [[maybe_unused]] const ssize_t written = writev(descriptor, parts.data(), static_cast<int>(count));
}

}  // namespace gridbench
