#include "harness/process/pauses.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <ctime>
#include <mutex>
#include <thread>

namespace gridbench {
namespace {

constexpr std::chrono::milliseconds kHeartbeat(100);
/// Far longer than a busy machine keeps a sleeping thread waiting.
constexpr std::int64_t kShortestSilenceNs = 600'000'000;

std::atomic<std::uint64_t> pause_count{0};
/// It is 0 where there is no heartbeat.
std::atomic<std::int64_t> last_heartbeat_ns{0};
std::mutex heartbeat_mutex;
std::jthread heartbeat;

/// By the clock that runs on while the machine sleeps.
std::int64_t time_since_boot_ns() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
}

void notice_silence(bool is_heartbeat) {
  const std::int64_t last_ns = last_heartbeat_ns;
  if (last_ns == 0) return;
  const std::int64_t time_ns = time_since_boot_ns();
  const bool was_silent = time_ns - last_ns >= kShortestSilenceNs;
  // The count comes first, so that whoever finds the silence over also finds it counted.
  if (was_silent) note_pause();
  if (was_silent || is_heartbeat) last_heartbeat_ns = time_ns;
}

}  // namespace

void note_pause() { ++pause_count; }

void count_continuations() {
  struct sigaction action {};
  action.sa_handler = [](int) { note_pause(); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGCONT, &action, nullptr);
}

void watch_for_pauses() {
  const std::scoped_lock lock(heartbeat_mutex);
  if (heartbeat.joinable()) return;
  last_heartbeat_ns = time_since_boot_ns();
  heartbeat = std::jthread([](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any sleeper;
    for (std::unique_lock asleep(mutex); !stop.stop_requested(); notice_silence(true))
      sleeper.wait_for(asleep, stop, kHeartbeat, [] { return false; });
  });
}

void stop_watching_for_pauses() {
  const std::scoped_lock lock(heartbeat_mutex);
  heartbeat = {};
  last_heartbeat_ns = 0;
}

std::uint64_t pauses_so_far() {
  notice_silence(false);
  return pause_count;
}

}  // namespace gridbench
