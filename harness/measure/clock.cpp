#include "harness/measure/clock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

/// Independent chains keep every arithmetic unit busy, so the loop feels a thread that shares the core, as well as the
/// clock rate. The alignment keeps its speed the same wherever the linker puts it.
[[gnu::noinline, gnu::aligned(64)]] void do_fixed_work() {
  constexpr std::uint64_t kSteps = 4000;
  std::uint64_t first = 1;
  std::uint64_t second = 2;
  std::uint64_t third = 3;
  std::uint64_t fourth = 4;
  std::uint64_t fifth = 5;
  std::uint64_t sixth = 6;
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    first += second ^ step;
    second ^= third >> 3;
    third += fourth;
    fourth ^= fifth << 1;
    fifth += sixth;
    sixth ^= step;
    asm volatile("" : "+r"(first), "+r"(second), "+r"(third), "+r"(fourth), "+r"(fifth), "+r"(sixth));
  }
}

}  // namespace

double clock_overhead_ns() {
  // A mean sees below the clock's step. The least of several means is one that nothing interrupted.
  static const double overhead = [] {
    constexpr int kReadings = 500;
    std::array<double, 20> means{};
    for (double& mean : means) {
      for (int reading = 0; reading < kReadings; ++reading) {
        const std::int64_t start = now_ns();
        mean += static_cast<double>(now_ns() - start) / kReadings;
      }
    }
    return std::ranges::min(means);
  }();
  return overhead;
}

std::int64_t reference_loop_ns() {
  std::array<std::int64_t, 3> times{};
  for (std::int64_t& time : times) {
    const std::int64_t start_ns = now_ns();
    do_fixed_work();
    time = now_ns() - start_ns;
  }
  std::ranges::sort(times);
  return times[1];
}

std::int64_t waited_for_cpu_ns() {
  // The file holds the time on a CPU, the time spent waiting for one, and the number of turns.
  // A forked process must not go on reading its parent's.
  thread_local Descriptor file;
  thread_local pid_t opened_by = 0;
  if (const pid_t process = getpid(); std::exchange(opened_by, process) != process)
    file = Descriptor(open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC));
  std::array<char, 80> text{};
  const ssize_t size = pread(file.number(), text.data(), text.size(), 0);
  const auto fields = split({text.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))}, " ");
  return fields.size() < 2 ? 0 : parse_number<std::int64_t>(fields[1]).value_or(0);
}

}  // namespace gridbench
