#include "harness/analysis/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <utility>

namespace gridbench::analysis {
namespace {

namespace math = boost::math;
using StudentsT = math::students_t_distribution<double, math::policies::policy<math::policies::promote_double<false>>>;

/// Of a group with at least two ratios.
RatioSample::Spread spread_of(const RatioSample::Moments& group) {
  const auto freedom = static_cast<double>(group.count - 1);
  const double variance = group.squares / freedom * static_cast<double>(group.count);
  return {variance, variance * variance / freedom};
}

}  // namespace

double quantile(std::span<float> values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  const double above = *std::min_element(below + 1, values.end());
  return *below + (above - *below) * (place - std::floor(place));
}

RatioSample::Moments& RatioSample::Moments::operator+=(const Moments& other) {
  if (other.count == 0) return *this;
  const double gap = other.mean - mean;
  const double share = static_cast<double>(other.count) / static_cast<double>(count + other.count);
  squares += other.squares + gap * gap * static_cast<double>(count) * share;
  mean += gap * share;
  count += other.count;
  return *this;
}

RatioSample::Spread& RatioSample::Spread::operator+=(const Spread& other) {
  variance += other.variance;
  squares_over_freedom += other.squares_over_freedom;
  return *this;
}

void RatioSample::add(double ratio) {
  const double log = std::log(ratio);
  open_ += {1, log, 0};
  sum_of_logs_ += log;
  ++size_;
}

void RatioSample::end_group() {
  const Moments group = std::exchange(open_, {});
  if (group.count > 1) {
    within_groups_ += spread_of(group);
  } else {
    lone_ += group;
  }
}

void RatioSample::allow_for(std::int64_t ratios, double raised, double lowered) {
  allowance_.low += std::pow(lowered * static_cast<double>(ratios), 2);
  allowance_.high += std::pow(raised * static_cast<double>(ratios), 2);
}

RatioSample& RatioSample::operator+=(RatioSample other) {
  other.end_group();
  size_ += other.size_;
  sum_of_logs_ += other.sum_of_logs_;
  within_groups_ += other.within_groups_;
  lone_ += other.lone_;
  allowance_ = {allowance_.low + other.allowance_.low, allowance_.high + other.allowance_.high};
  return *this;
}

RatioSample RatioSample::inverted() const {
  RatioSample sample = *this;
  for (double* signed_part : {&sample.sum_of_logs_, &sample.lone_.mean, &sample.open_.mean}) *signed_part *= -1;
  std::swap(sample.allowance_.low, sample.allowance_.high);
  return sample;
}

double RatioSample::geometric_mean() const {
  return size_ == 0 ? 1 : std::exp(sum_of_logs_ / static_cast<double>(size_));
}

RatioSample::Error RatioSample::standard_error() const {
  RatioSample ended = *this;
  ended.end_group();
  Spread spread = ended.within_groups_;
  if (ended.lone_.count > 1) spread += spread_of(ended.lone_);
  if (spread.squares_over_freedom == 0) return {};
  // A single lone ratio is taken to vary as much as the average of the others.
  const auto size = static_cast<double>(size_);
  const double measured = ended.lone_.count == 1 ? size - 1 : size;
  return {std::sqrt(spread.variance / measured / size),
          spread.variance * spread.variance / spread.squares_over_freedom};
}

Ratio RatioSample::estimate(double confidence) const {
  Ratio ratio{size_, geometric_mean(), std::nullopt};
  if (size_ < kFewestForInterval) return ratio;
  const Error error = standard_error();
  const double reach = std::exp(error.of_mean * math::quantile(StudentsT(error.freedom), (1 + confidence) / 2));
  ratio.interval = {ratio.value / reach, ratio.value * reach};
  return ratio;
}

std::optional<double> RatioSample::p_value() const {
  if (size_ < kFewestForInterval) return std::nullopt;
  const double allowed = std::sqrt(sum_of_logs_ > 0 ? allowance_.high : allowance_.low);
  const double clearance =
      (std::abs(sum_of_logs_) - allowed) / static_cast<double>(size_) - std::log(Ratio::kSmallestRealFactor);
  if (clearance <= 0) return 1;
  const Error error = standard_error();
  return error.of_mean == 0 ? 0 : 2 * math::cdf(StudentsT(error.freedom), -clearance / error.of_mean);
}

Difference RatioSample::difference(double risk) const {
  const std::optional<double> doubt = p_value();
  if (!doubt) return Difference::unsure;
  if (*doubt > risk) return Difference::tie;
  return sum_of_logs_ > 0 ? Difference::faster : Difference::slower;
}

double risk_for_each(std::vector<double> p_values) {
  std::ranges::sort(p_values);
  std::size_t in_doubt = p_values.size();
  for (const double p_value : p_values) {
    if (in_doubt == 1 || p_value > kUsualRisk / static_cast<double>(in_doubt)) break;
    --in_doubt;
  }
  return kUsualRisk / static_cast<double>(std::max<std::size_t>(in_doubt, 1));
}

void SharedSlope::add(double x, double y, double weight) {
  xs_ = weight_ == 0 ? Interval{x, x} : Interval{std::min(xs_.low, x), std::max(xs_.high, x)};
  widest_span_ = std::max(widest_span_, xs_.high - xs_.low);
  weight_ += weight;
  const double from_old_mean = x - mean_x_;
  mean_x_ += from_old_mean * (weight / weight_);
  mean_y_ += (y - mean_y_) * (weight / weight_);
  sum_of_squares_ += weight * from_old_mean * (x - mean_x_);
  sum_of_products_ += weight * from_old_mean * (y - mean_y_);
}

void SharedSlope::start_next_line() { weight_ = mean_x_ = mean_y_ = 0; }

std::optional<double> SharedSlope::slope(double least_span) const {
  if (widest_span_ < least_span) return std::nullopt;
  return sum_of_products_ / sum_of_squares_;
}

}  // namespace gridbench::analysis
