// The one loop that holds processes to their limits while somebody waits for them.
#pragma once

#include <poll.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "harness/process/process_table.hpp"

namespace gridbench {

enum class End : std::int32_t { by_itself, timeout, cpu_timeout, memory, on_request };

inline constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();

/// What processes take together, or may take.
struct Usage {
  std::int64_t wall_ns = 0;
  std::int64_t cpu_ns = 0;
  std::int64_t memory_bytes = 0;
};

/// What a Watch is to look at just now.
struct Watched {
  Processes processes;
  Usage allowed = {kUnlimited, kUnlimited, kUnlimited};
  std::int64_t cpu_ns_of_ended = 0;
};

/// A watched process that someone has stopped is continued, which counts as a pause. Nothing else would ever end the
/// wait, or it would end as a timeout that is not the process's fault.
class Watch {
 public:
  /// `find` is called before each look. Processes can pass their limits by what they take in one `interval`.
  Watch(std::chrono::nanoseconds interval, std::function<Watched()> find);

  /// Empty once one of `events` is ready. Otherwise the limit that was passed, or `by_itself` if all of them have
  /// ended.
  std::optional<End> wait_for(std::span<pollfd> events);

  /// As of the last look. Time in which the watching process itself stood still is left out.
  const Usage& used() const { return used_; }
  void restart_clock() { used_.wall_ns = 0; }

 private:
  std::optional<End> look();

  std::chrono::nanoseconds interval_;
  std::function<Watched()> find_;
  Usage used_;
  Processes stopped_;
  bool is_overdue_ = false;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point next_look_ = last_look_ + interval_;
};

/// For a process that has been seen stopped.
void continue_process(pid_t process);

}  // namespace gridbench
