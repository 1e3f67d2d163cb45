// The statistics of reports. Each is a function of its values alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gridbench::analysis {

/// Interpolates linearly between neighbouring values, as NumPy does. Reorders `values`, which must not be empty.
double quantile(std::span<float> values, double share);

struct Interval {
  double low = 0;
  double high = 0;
};

/// `unsure` is for too few instances to have an interval.
enum class Difference { faster, slower, tie, unsure };
inline constexpr std::array<std::string_view, 4> kDifferenceNames{"faster", "slower", "tie", "unsure"};
inline std::string_view name_of(Difference difference) {
  return kDifferenceNames.at(static_cast<std::size_t>(difference));
}

/// The chance of claiming a difference that is not there, which a 95% interval accepts.
inline constexpr double kUsualRisk = 0.05;

/// A geometric mean of ratios of times, each from one instance.
struct Ratio {
  /// Timings carry small biases that no number of instances averages out, such as where the code lies in memory.
  static constexpr double kSmallestRealFactor = 1.02;

  std::int64_t pairs = 0;
  double value = 1;
  std::optional<Interval> interval;
};

/// Collects ratios in constant memory, in groups that the user fixed, such as families and sizes.
///
/// Another run would draw other instances within each group, but never other groups. So only the spread within groups
/// makes the mean uncertain. Resampling within groups gives the mean a variance that has a closed form, and that is
/// used here, with Student's t at Satterthwaite's degrees of freedom. Unlike resamples, it reaches as far into the
/// tails as a correction for many comparisons needs, and the samples of separate groups can be added.
class RatioSample {
 public:
  static constexpr std::int64_t kFewestForInterval = 3;

  /// Of logarithms.
  struct Moments {
    std::int64_t count = 0;
    double mean = 0;
    double squares = 0;  ///< Of the distances from the mean.

    Moments& operator+=(const Moments& other);
  };

  /// How uncertain a sum of logarithms is.
  struct Spread {
    double variance = 0;
    double squares_over_freedom = 0;  ///< Each group's variance squared, over its degrees of freedom.

    Spread& operator+=(const Spread& other);
  };

  void add(double ratio);
  /// The ratios that follow are of another group.
  void end_group();
  /// Says that one disturbance may have raised the logarithms of so many of the ratios by `raised` each, or lowered
  /// them by `lowered`. A difference has to exceed that. Separate disturbances add up as independent errors do.
  void allow_for(std::int64_t ratios, double raised, double lowered);
  /// Adds the other's groups.
  RatioSample& operator+=(RatioSample other);
  /// The sample of each ratio's reciprocal.
  RatioSample inverted() const;

  std::int64_t size() const { return size_; }
  /// 1 for an empty sample.
  double geometric_mean() const;
  Ratio estimate(double confidence = 1 - kUsualRisk) const;
  /// The least risk at which the interval lies clear of 1, by kSmallestRealFactor and by what was allowed for. Empty
  /// without an interval.
  std::optional<double> p_value() const;
  /// The ratio read as a speed-up, with an interval of that risk.
  Difference difference(double risk) const;

 private:
  struct Error {
    double of_mean = 0;
    double freedom = 1;
  };
  Error standard_error() const;

  std::int64_t size_ = 0;
  double sum_of_logs_ = 0;
  Spread within_groups_;  ///< Of the ended groups that have several ratios.
  /// The ended groups of one ratio. They show no spread of their own, so they count as one group, which errs wide.
  Moments lone_;
  Moments open_;
  Interval allowance_;  ///< The squares of how far disturbances may have lowered and raised the sum of the logarithms.
};

/// Holm's correction: the risk to take with each of these comparisons, so that the chance of any false claim among
/// them all is kUsualRisk. Comparisons that are beyond doubt cost the others nothing.
double risk_for_each(std::vector<double> p_values);

/// The least-squares slope that several lines share, each with its own intercept.
class SharedSlope {
 public:
  /// `weight` points at (x, y), on the current line.
  void add(double x, double y, double weight);
  void start_next_line();
  /// Empty unless some line spans at least `least_span` in x.
  std::optional<double> slope(double least_span) const;

 private:
  double weight_ = 0;
  double mean_x_ = 0;
  double mean_y_ = 0;
  Interval xs_;
  double widest_span_ = 0;
  double sum_of_products_ = 0;
  double sum_of_squares_ = 0;
};

}  // namespace gridbench::analysis
