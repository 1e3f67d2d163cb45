// The rules by which `ab` goes on measuring, on made-up times.
#include "harness/ab/stopping.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "gridbench/family.hpp"
#include "harness/analysis/statistics.hpp"

namespace gridbench::ab {
namespace {

constexpr double kQuickTurnNs = 300'000;

/// The logarithms of a batch's ratios, where each turn has the chance `disturbed` of taking half as long again.
std::vector<float> pairs_taken(double turn_ns, double change, double disturbed, Random& random, bool has_time = true) {
  const auto noisy = [&](double ns) {
    return ns * (random.chance(disturbed) ? 1.5 : 1) * (1 + random.fraction() / 50);
  };
  PairsOfTurns pairs;
  std::vector<float> logs;
  while (logs.empty() || pairs.want_another(has_time)) {
    const double old_ns = noisy(turn_ns);
    const double new_ns = noisy(turn_ns * (1 + change));
    pairs.add(old_ns, new_ns);
    logs.push_back(static_cast<float>(std::log(new_ns / old_ns)));
  }
  return logs;
}

TEST(AbPairsOfTurns, AQuietMachineNeedsOneRoundWhateverTheChange) {
  Random random(1);
  for (const double change : {-0.5, 0.0, 0.02, 3.0}) EXPECT_EQ(pairs_taken(kQuickTurnNs, change, 0, random).size(), 4U);
}

TEST(AbPairsOfTurns, LongSolvesAndTheDeadlineGetNoFurtherRound) {
  Random random(2);
  for (int batch = 0; batch < 100; ++batch) {
    EXPECT_EQ(pairs_taken(kQuickTurnNs, 0, 0.5, random, false).size(), 4U);
    EXPECT_EQ(pairs_taken(6e6, 0, 0.5, random).size(), 4U);
    EXPECT_EQ(pairs_taken(1e8, 0, 0.5, random).size(), 2U);
    EXPECT_EQ(pairs_taken(1e8, 0, 0.5, random, false).size(), 1U);
    EXPECT_EQ(pairs_taken(1e9, 0, 0.5, random).size(), 1U);
  }
}

TEST(AbPairsOfTurns, OnABusyMachineTheMedianIsUnbiasedAndFarSteadierThanThatOfOneRound) {
  constexpr int kBatches = 4000;
  constexpr double kChange = 0.02;
  Random random(3);
  double bias = 0;
  double squares = 0;
  double squares_of_one_round = 0;
  for (int batch = 0; batch < kBatches; ++batch) {
    std::vector<float> logs = pairs_taken(kQuickTurnNs, kChange, 0.15, random);
    squares_of_one_round += std::pow(analysis::quantile(std::span(logs).first(4), 0.5) - std::log1p(kChange), 2);
    const double error = analysis::quantile(logs, 0.5) - std::log1p(kChange);
    bias += error / kBatches;
    squares += error * error;
  }
  EXPECT_NEAR(bias, 0, 0.002);
  EXPECT_LT(squares, squares_of_one_round / 4);
}

constexpr double kThreshold = 0.01;

/// Nearly normal, with a deviation of 1.
double normal_noise(Random& random) {
  double sum = -6;
  for (int term = 0; term < 12; ++term) sum += random.fraction();
  return sum;
}

/// The usual time has room for 64 launches, and the longest for `most`.
TimeEstimate launched(double change, double deviation, Random& random, int most = 64) {
  Launches launches({kThreshold}, kRiskOfAb);
  for (int count = 1; count <= most && !launches.is_settled(); ++count) {
    launches.add((1 + change) * std::exp(deviation * normal_noise(random)));
    launches.look_if_due(count >= 64);
  }
  return launches.final_estimate();
}

double share_called(analysis::GateVerdict verdict, double change, double deviation, int trials, int most = 64) {
  Random random(7);
  int count = 0;
  for (int trial = 0; trial < trials; ++trial)
    count += verdict_on(launched(change, deviation, random, most).change, {kThreshold}) == verdict ? 1 : 0;
  return static_cast<double>(count) / trials;
}

TEST(AbLaunches, AChangeRightAtTheThresholdIsSeldomCalledSlowerOrTheSame) {
  EXPECT_LE(share_called(analysis::GateVerdict::slower, kThreshold, 0.01, 4000), kRiskOfAb / 2);
  EXPECT_LE(share_called(analysis::GateVerdict::same, kThreshold, 0.01, 4000), kRiskOfAb / 2);
}

TEST(AbLaunches, GoingPastTheUsualTimeKeepsToTheRisk) {
  EXPECT_LE(share_called(analysis::GateVerdict::slower, kThreshold, 0.4, 2000, 768), kRiskOfAb / 2);
}

TEST(AbLaunches, AnUnsureResultNamesASlowdownThatItWouldHaveSeen) {
  constexpr double kDeviation = 0.1;
  Random random(2);
  double sum = 0;
  constexpr int kTrials = 50;
  for (int trial = 0; trial < kTrials; ++trial) sum += *launched(0, kDeviation, random).visible_slowdown;
  EXPECT_GT(share_called(analysis::GateVerdict::unsure, 0, kDeviation, 200), 0.95);
  EXPECT_NEAR(share_called(analysis::GateVerdict::slower, sum / kTrials, kDeviation, 1000), 0.9, 0.04);
}

}  // namespace
}  // namespace gridbench::ab
