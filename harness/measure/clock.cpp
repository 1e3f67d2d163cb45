#include "harness/measure/clock.hpp"

#include <algorithm>
#include <array>

namespace gridbench {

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

}  // namespace gridbench
