// The options that every command which solves has.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "base/limits.hpp"
#include "base/threads.hpp"

namespace gridbench {

struct Resources {
  std::optional<double> timeout_seconds = {};
  std::int64_t memory_mib = Limits{}.memory_bytes / kMebibyte;
  std::optional<int> jobs = {};
  std::optional<double> cpu_timeout_seconds = {};
  double index_timeout_seconds = std::chrono::duration<double>(Limits{}.index_timeout).count();

  int threads() const { return startable_threads(jobs ? *jobs : usable_cpus()); }

  /// For one solve.
  Limits limits(int solver_threads = 1) const {
    const auto in_nanoseconds = [](double seconds) {
      return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
    };
    Limits limits{std::nullopt, static_cast<std::size_t>(memory_mib) * kMebibyte, solver_threads};
    if (timeout_seconds) limits.timeout = in_nanoseconds(*timeout_seconds);
    limits.index_timeout = in_nanoseconds(index_timeout_seconds);
    if (cpu_timeout_seconds) limits.cpu_timeout = in_nanoseconds(*cpu_timeout_seconds);
    return limits;
  }
};

}  // namespace gridbench
