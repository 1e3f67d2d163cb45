#include "base/interrupts.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>
#include <string_view>

namespace gridbench {
namespace {

std::atomic<bool> may_handle_signals{false};
std::atomic<int> expendable_works{0};
std::atomic<const char*> advice_on_leaving{""};
timer_t grace_timer;
std::atomic<bool> has_grace_timer{false};

void on_grace_over(int /*number*/) {
  if (expendable_works == 0) return;
  for (const std::string_view text : {"gridbench: interrupted", advice_on_leaving.load(), "\n"}) {
    if (write(STDERR_FILENO, text.data(), text.size()) < 0) break;
  }
  _exit(3);
}

void on_signal(int number) {
  // `timeout` and Slurm send one signal twice, so a second one that comes at once is no sign of impatience.
  constexpr std::time_t kPatienceSeconds = 2;
  constexpr itimerspec kGrace{.it_interval = {0, 100'000'000}, .it_value = {0, 400'000'000}};
  static std::atomic<std::time_t> first_signal{0};
  const int interrupted_errno = errno;
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  if (first_signal.compare_exchange_strong(first, now)) {
    if (has_grace_timer) timer_settime(grace_timer, 0, &kGrace, nullptr);
  } else if (now - first >= kPatienceSeconds) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  interrupt_requested = true;
  errno = interrupted_errno;
}

}  // namespace

void allow_signal_handlers() { may_handle_signals = true; }

void stop_gently_on_signals(const char* advice) {
  if (!may_handle_signals) return;
  advice_on_leaving = advice;
  if (!has_grace_timer) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGRTMIN + 4;
    std::signal(event.sigev_signo, on_grace_over);
    has_grace_timer = timer_create(CLOCK_MONOTONIC, &event, &grace_timer) == 0;
  }
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
}

ExpendableWork::ExpendableWork(bool may_take_long) : counts_(may_take_long) {
  if (counts_) ++expendable_works;
}

ExpendableWork::~ExpendableWork() {
  if (counts_) --expendable_works;
}

}  // namespace gridbench
