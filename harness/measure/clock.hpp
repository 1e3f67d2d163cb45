// The clocks that time a solve, and readings of what other work is doing to this thread. `compare` tells a slower
// machine from a slower solver by those.
#pragma once

#include <cstdint>
#include <ctime>

namespace gridbench {

inline std::int64_t read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
}

/// Holds later instructions back until the earlier ones are done. Without it, a short solve would hide in the
/// clock's own work.
inline void wait_for_earlier_instructions() {
#if defined(__x86_64__)
  asm volatile("lfence" ::: "memory");
#elif defined(__aarch64__)
  asm volatile("isb" ::: "memory");
#endif
}

/// Monotonic wall time, by the same clock as std::chrono::steady_clock.
inline std::int64_t now_ns() {
  wait_for_earlier_instructions();
  const std::int64_t now = read_clock(CLOCK_MONOTONIC);
  wait_for_earlier_instructions();
  return now;
}

inline double seconds_since(std::int64_t start_ns) { return static_cast<double>(now_ns() - start_ns) * 1e-9; }

/// What two readings of now_ns() with nothing between them differ by. It is measured once.
double clock_overhead_ns();

/// The time of a fixed piece of work, which says how fast this CPU is just now. It takes about ten microseconds.
/// Stored runs are compared with later ones, so the work must never change.
std::int64_t reference_loop_ns();

/// How long this thread has so far been ready to run with no CPU free. Always 0 if the kernel does not say.
std::int64_t waited_for_cpu_ns();

}  // namespace gridbench
