// From the resources that the user grants to threads and limits.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <string_view>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/threads.hpp"
#include "gridbench/settings.hpp"

namespace gridbench {

inline constexpr int kMostThreads = 1024;
inline constexpr double kLeastSeconds = 1e-6;
inline constexpr double kMostSeconds = 1e9;
inline constexpr std::int64_t kMostMebibytes = std::int64_t{1} << 30;
/// The wall time that goes with a limit on CPU time, so that the CPU time decides even beside other work.
inline constexpr int kWallPerCpu = 3;

/// For a request's members, which no flag has checked if it comes from a program. Throws BadInput.
template <class Number>
Number in_range(std::string_view name, Number value, Number lowest, Number highest) {
  if (value >= lowest && value <= highest) return value;
  throw BadInput(fmt::format("{} must be from {} to {}, not {}", name, lowest, highest, value));
}

inline int threads_of(const Resources& resources) {
  return startable_threads(resources.jobs ? in_range("jobs", *resources.jobs, 1, kMostThreads) : usable_cpus());
}

/// For one solve.
inline Limits limits_of(const Resources& resources, int solver_threads = 1) {
  const auto in_nanoseconds = [](std::string_view name, double seconds) {
    return std::chrono::round<std::chrono::nanoseconds>(
        std::chrono::duration<double>(in_range(name, seconds, kLeastSeconds, kMostSeconds)));
  };
  Limits limits{
      .memory_bytes = in_range<std::int64_t>("memory_mib", resources.memory_mib, 1, kMostMebibytes) * kMebibyte,
      .threads = solver_threads,
      .index_timeout = in_nanoseconds("index_timeout_seconds", resources.index_timeout_seconds)};
  if (resources.timeout_seconds) limits.timeout = in_nanoseconds("timeout_seconds", *resources.timeout_seconds);
  if (resources.cpu_timeout_seconds)
    limits.cpu_timeout = in_nanoseconds("cpu_timeout_seconds", *resources.cpu_timeout_seconds);
  return limits;
}

}  // namespace gridbench
