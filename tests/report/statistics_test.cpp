// Expected statistics come from NumPy 1.24 and SciPy 1.10, or by hand. Coverage is counted in seeded simulations.
#include "harness/analysis/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace gridbench::analysis {
namespace {

RatioSample sample_of(const std::vector<double>& ratios) {
  RatioSample sample;
  for (const double ratio : ratios) sample.add(ratio);
  return sample;
}

/// Noise in a logarithm, with a mean of 0 and a deviation of 1. The standard fixes its engines, not its distributions.
class Noise {
 public:
  double normal() { return std::sqrt(-2 * std::log(uniform())) * std::cos(2 * std::numbers::pi * uniform()); }
  /// Either time is now and then disturbed.
  double heavy_tailed() { return normal() * (uniform() < 0.05 ? 4 : 0.46); }
  double skewed() { return -std::log(uniform()) - 1; }

 private:
  double uniform() { return (static_cast<double>(random_() >> 11) + 0.5) / (1LL << 53); }
  std::mt19937_64 random_{1};
};

struct SimulatedGroup {
  int instances = 0;
  double speedup = 1;
  double deviation = 0.1;
};
using Design = std::vector<SimulatedGroup>;

/// Speed-ups from 1 to 64, with deviations that differ by up to 4 times.
Design suite_of(int groups, int instances) {
  Design design;
  for (int group = 0; group < groups; ++group)
    design.push_back({instances, 1.0 * (1 << group % 7), 0.1 * (1 + group % 4)});
  return design;
}

RatioSample drawn_from(const Design& design, Noise& noise, double (Noise::*draw)() = &Noise::normal) {
  RatioSample sample;
  for (const SimulatedGroup& group : design) {
    for (int index = 0; index < group.instances; ++index)
      sample.add(group.speedup * std::exp(group.deviation * (noise.*draw)()));
    sample.end_group();
  }
  return sample;
}

double coverage_of(const Design& design, double confidence, double (Noise::*draw)() = &Noise::normal) {
  constexpr int kSimulations = 2000;
  RatioSample exact;
  for (const SimulatedGroup& group : design) exact += sample_of(std::vector(group.instances, group.speedup));
  const double truth = exact.geometric_mean();
  Noise noise;
  int covered = 0;
  for (int simulation = 0; simulation < kSimulations; ++simulation) {
    const Interval interval = *drawn_from(design, noise, draw).estimate(confidence).interval;
    if (interval.low < truth && truth < interval.high) ++covered;
  }
  return 1.0 * covered / kSimulations;
}

TEST(Quantile, IsNumPysPercentile) {
  std::vector<float> values{7, 1, 15, 3, 10, 4};
  EXPECT_DOUBLE_EQ(quantile(values, 0), 1);
  EXPECT_DOUBLE_EQ(quantile(values, 0.5), 5.5);
  EXPECT_DOUBLE_EQ(quantile(values, 0.95), 13.75);
  EXPECT_DOUBLE_EQ(quantile(values, 1), 15);
  EXPECT_DOUBLE_EQ(quantile(std::span(values).first(1), 0.95), values[0]);
}

TEST(Interval, AgreesWithSciPysBootstrapOnASmallSample) {
  // stats.bootstrap(logs, method="percentile", n_resamples=400000), widened by sqrt(12 / 11) * t(11) / z.
  const Ratio ratio = sample_of({1.2, 3.4, 2.2, 0.9, 5.1, 2.8, 1.7, 2.0, 4.4, 1.1, 3.0, 2.5}).estimate();
  EXPECT_EQ(ratio.pairs, 12);
  EXPECT_NEAR(ratio.value, 2.2188090328529517, 1e-12);
  EXPECT_NEAR(ratio.interval->low, 1.5616, 0.04);
  EXPECT_NEAR(ratio.interval->high, 3.1159, 0.08);
}

TEST(Interval, AgreesWithStudentsOnALargeSample) {
  std::vector<double> ratios(100'000);
  for (std::size_t index = 0; index < ratios.size(); ++index) ratios[index] = 1 + (index * 37 % 101) / 20.0;
  const Ratio ratio = sample_of(ratios).estimate();
  EXPECT_NEAR(ratio.value, 3.1504668451408846, 1e-9);
  EXPECT_NEAR(ratio.interval->low, 3.14100, 0.002);
  EXPECT_NEAR(ratio.interval->high, 3.15997, 0.002);
}

TEST(Interval, CoversTheTruthNineteenTimesInTwentyAtAnySampleSize) {
  constexpr int kTrials = 400;
  std::mt19937_64 random(1);
  const auto noise = [&] { return static_cast<double>(random() % 1001) / 1000 - 0.5; };
  for (const int size : {3, 6, 30, 200}) {
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      RatioSample sample;
      for (int index = 0; index < size; ++index) sample.add(2 * std::exp(noise() + noise() + noise()));
      const Interval interval = *sample.estimate().interval;
      if (interval.low < 2 && 2 < interval.high) ++covered;
    }
    EXPECT_NEAR(covered, 0.95 * kTrials, 0.035 * kTrials) << size << " values";
  }
}

TEST(Difference, IsATieInsideTheNoiseAndUnsureWithoutAnInterval) {
  EXPECT_EQ(sample_of({1.5, 1.6, 1.4, 1.5}).difference(kUsualRisk), Difference::faster);
  EXPECT_EQ(sample_of({0.5, 0.6, 0.4, 0.5}).difference(kUsualRisk), Difference::slower);
  EXPECT_EQ(sample_of({0.7, 2.0, 0.9, 1.6}).difference(kUsualRisk), Difference::tie);
  EXPECT_EQ(sample_of(std::vector(10'000, 1.01)).difference(kUsualRisk), Difference::tie);
  EXPECT_EQ(sample_of({9, 9}).difference(kUsualRisk), Difference::unsure);
}

TEST(SharedSlope, IsNumPysLeastSquaresWithAnInterceptForEachLine) {
  SharedSlope fit;
  fit.add(1, 2, 1);
  EXPECT_EQ(fit.slope(0.5), std::nullopt);
  fit.add(2, 3, 2);
  fit.add(4, 8, 1);
  fit.start_next_line();
  fit.add(3, 20, 1);
  fit.add(5, 21, 3);
  EXPECT_NEAR(*fit.slope(0.5), 1.48387097, 1e-8);
  EXPECT_EQ(fit.slope(3.5), std::nullopt);
}

TEST(Interval, OverFixedGroupsIsWelchsAndIgnoresHowTheGroupsDiffer) {
  // With v = [len(x) * np.var(x, ddof=1) for x in logs]: stats.t.ppf(0.975, freedom) * sqrt(sum(v)) / 7.
  RatioSample sample = sample_of({1.0, 1.2, 0.9});
  sample += sample_of({100, 130, 90, 105});
  const Ratio ratio = sample.estimate();
  EXPECT_NEAR(ratio.value, 14.4677117, 1e-5);
  EXPECT_NEAR(ratio.interval->high, 16.7506554, 1e-5);
  EXPECT_NEAR(sample.inverted().estimate().interval->low, 1 / 16.7506554, 1e-7);
}

TEST(Interval, OverFixedGroupsCoversAsOftenAsItSaysAndNoMore) {
  const Design uneven{{3, 1, 0.5}, {40, 9, 0.05}, {10, 0.2, 0.2}, {1, 3, 0.1}};
  for (const Design& design : {suite_of(2, 3), suite_of(6, 5), suite_of(60, 2), suite_of(12, 20), uneven}) {
    EXPECT_NEAR(coverage_of(design, 0.95), 0.95, 0.025) << design.size() << " groups";
    EXPECT_NEAR(coverage_of(design, 0.99), 0.99, 0.015) << design.size() << " groups";
  }
}

TEST(Interval, CoversWhenTheNoiseIsNotNormal) {
  for (const Design& design : {suite_of(1, 30), suite_of(12, 5)}) {
    EXPECT_NEAR(coverage_of(design, 0.95, &Noise::heavy_tailed), 0.95, 0.025) << design.size() << " groups";
    EXPECT_NEAR(coverage_of(design, 0.95, &Noise::skewed), 0.95, 0.035) << design.size() << " groups";
  }
}

TEST(Interval, ErrsWideWhereEachGroupHasOneInstance) {
  EXPECT_NEAR(coverage_of(Design(10, {1, 2, 0.1}), 0.95), 0.95, 0.015);
  EXPECT_GT(coverage_of(suite_of(10, 1), 0.95), 0.99);
}

TEST(PValue, IsTheRiskAtWhichTheIntervalJustClearsATie) {
  const RatioSample sample = sample_of({1.3, 1.1, 1.25, 1.4});
  EXPECT_NEAR(sample.estimate(1 - *sample.p_value()).interval->low, Ratio::kSmallestRealFactor, 1e-9);
  EXPECT_EQ(sample.difference(0.05), Difference::faster);
  EXPECT_EQ(sample.inverted().difference(0.05), Difference::slower);
  EXPECT_EQ(sample.difference(0.01), Difference::tie);
}

TEST(Holm, SharesTheRiskOnlyAmongTheComparisonsInDoubt) {
  EXPECT_DOUBLE_EQ(risk_for_each({}), 0.05);
  EXPECT_DOUBLE_EQ(risk_for_each({0.5, 0.02, 0.9, 0.3}), 0.05 / 4);
  EXPECT_DOUBLE_EQ(risk_for_each({0.5, 0.001, 0.02, 0.016}), 0.05);
  EXPECT_DOUBLE_EQ(risk_for_each({0.5, 0.001, 0.03, 0.016}), 0.05 / 2);
}

TEST(Holm, LetsAtMostOneRunInTwentyClaimALeadThatIsNotThere) {
  constexpr int kRuns = 400;
  Noise noise;
  int corrected = 0;
  int uncorrected = 0;
  for (int run = 0; run < kRuns; ++run) {
    std::vector<double> p_values(60);
    for (double& p_value : p_values) p_value = *drawn_from({{5, 1, 0.3}}, noise).p_value();
    if (std::ranges::min(p_values) <= risk_for_each(p_values)) ++corrected;
    if (std::ranges::min(p_values) <= kUsualRisk) ++uncorrected;
  }
  EXPECT_LE(corrected, kRuns / 20);
  EXPECT_GT(uncorrected, kRuns / 2);
}

}  // namespace
}  // namespace gridbench::analysis
