#include "harness/process/watch.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include "harness/process/pauses.hpp"

namespace gridbench {

Watch::Watch(std::chrono::nanoseconds interval, std::function<Watched()> find)
    : interval_(interval), find_(std::move(find)) {}

std::optional<End> Watch::wait_for(std::span<pollfd> events) {
  using std::chrono::steady_clock;
  for (;;) {
    const timespec patience{0, std::max<std::int64_t>((next_look_ - steady_clock::now()).count(), 0)};
    const int ready = ppoll(events.data(), events.size(), &patience, nullptr);
    // Events that never let up do not keep the limits from being checked.
    if (ready > 0 && (patience.tv_nsec > 0 || !std::exchange(is_overdue_, true))) return std::nullopt;
    if (steady_clock::now() < next_look_) continue;
    const std::optional<End> end = look();
    if (end == End::by_itself && poll(events.data(), events.size(), 0) > 0) return std::nullopt;
    if (end) return end;
  }
}

std::optional<End> Watch::look() {
  // A longer time between two looks is a pause, which is nobody's fault.
  constexpr std::int64_t kLongestGapNs = 200'000'000;
  const auto now = std::chrono::steady_clock::now();
  used_.wall_ns += std::min<std::int64_t>((now - std::exchange(last_look_, now)).count(), kLongestGapNs);
  const auto [processes, allowed, cpu_ns_of_ended] = find_();
  next_look_ = now + std::clamp(std::chrono::nanoseconds(allowed.wall_ns - used_.wall_ns), {}, interval_);
  is_overdue_ = false;

  bool any_lives = false;
  std::int64_t largest_bytes = 0;
  used_.memory_bytes = 0;
  used_.cpu_ns = cpu_ns_of_ended;
  const Processes were_stopped = std::exchange(stopped_, {});
  for (const pid_t process : processes) {
    const ProcessState state = state_of(process);
    any_lives = any_lives || state.letter != 'Z';
    largest_bytes = std::max(largest_bytes, state.resident_bytes);
    used_.memory_bytes += state.resident_bytes;
    used_.cpu_ns += cpu_ns_of(process, state);
    if (state.letter != 'T') continue;
    // Not at first sight, since the order to stop may be on its way to this process too.
    stopped_.push_back(process);
    if (std::ranges::count(were_stopped, process) > 0) continue_process(process);
  }
  if (used_.memory_bytes > allowed.memory_bytes) {
    // The exact sum stalls the processes while it is taken, so it only confirms the rough one.
    std::int64_t exact_bytes = 0;
    if (largest_bytes <= allowed.memory_bytes) {
      for (const pid_t process : processes) exact_bytes += proportional_bytes_of(process);
    }
    used_.memory_bytes = std::max(largest_bytes, exact_bytes);
    if (used_.memory_bytes > allowed.memory_bytes) return End::memory;
  }
  if (used_.cpu_ns > allowed.cpu_ns) return End::cpu_timeout;
  if (used_.wall_ns >= allowed.wall_ns) return End::timeout;
  return any_lives ? std::nullopt : std::optional(End::by_itself);
}

void continue_process(pid_t process) {
  note_pause();
  kill(process, SIGCONT);
}

}  // namespace gridbench
