// Asking a program that stays alive, and waiting for its reply within the limits.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "harness/process/program.hpp"

namespace gridbench {

/// For a program to end after its input has.
inline constexpr std::chrono::milliseconds kTimeToEnd(200);

struct ProcessUsage {
  std::int64_t cpu_ns = 0;
  std::int64_t waited_ns = 0;
  std::int64_t resident_bytes = 0;

  static ProcessUsage of(const Processes& processes);
};

/// For how much of the `wall_ns` since `before` other work has kept the program from a CPU.
std::int64_t waited_ns_since(const ProcessUsage& before, const RunningProgram& program, std::int64_t wall_ns);

inline bool is_past(std::optional<std::chrono::nanoseconds> limit, std::int64_t time_ns) {
  return limit && time_ns > limit->count();
}

struct Exchange {
  bool has_reply = false;  ///< If not, the program has ended or its time is up.
  std::int64_t wall_ns = 0;
};

/// Sends `text`, and listens until `is_whole` holds for all that the program has written. The clock stops when the last
/// bytes have been read, before they are looked at. A limit on CPU time is for what `processes` add to `before`.
/// The time that they wait for a CPU does not count against the timeout.
Exchange ask_program(RunningProgram& program, std::string_view text, const Limits& limits, const Processes& processes,
                     const ProcessUsage& before, const std::function<bool(const std::string& output)>& is_whole);

}  // namespace gridbench
