#include "harness/ab/stopping.hpp"

#include <algorithm>
#include <cmath>

namespace gridbench::ab {
namespace {

/// The Measurer's order for these is AB, BA, BA, AB, which cancels any steady drift.
constexpr std::size_t kPairsInRound = 4;
constexpr std::size_t kMostPairs = 16;
/// A little more than undisturbed pairs differ by.
constexpr double kAgreement = 0.03;
/// Time that long solves would spend on more pairs goes to more instances and launches. No round starts after this
/// much, and a pair that takes as long by itself is repeated only once.
constexpr double kLongNs = 40e6;
/// One that takes this long is not repeated.
constexpr double kVeryLongNs = 1e9;

}  // namespace

void PairsOfTurns::add(double old_ns, double new_ns) {
  log_ratios_.push_back(static_cast<float>(std::log(new_ns / old_ns)));
  spent_ns_ += old_ns + new_ns;
}

bool PairsOfTurns::want_another(bool has_time) const {
  const std::size_t count = log_ratios_.size();
  if (spent_ns_ >= kLongNs * static_cast<double>(count)) return count < 2 && has_time && spent_ns_ < kVeryLongNs;
  if (count % kPairsInRound != 0) return true;
  return has_time && count < kMostPairs && spent_ns_ < kLongNs && !mostly_agree();
}

bool PairsOfTurns::mostly_agree() const {
  std::vector<float> ratios = log_ratios_;
  const double median = analysis::quantile(ratios, 0.5);
  const auto near = std::ranges::count_if(ratios, [&](float ratio) { return std::abs(ratio - median) <= kAgreement; });
  return 4 * near > 3 * std::ssize(ratios);
}

void Launches::look_if_due(bool is_late) {
  if (is_settled_ || ratios_.size() < (is_late && !has_looked_late_ ? kFewestForLook : next_look_)) return;
  next_look_ = ratios_.size() + ratios_.size() / 2;
  look(is_late);
  analysis::GateSettings demanded = gate_;
  demanded.strict = gate_.strict || !is_late;
  is_settled_ = exit_code_of(verdict_on(last_seen_.change, gate_), demanded) != ExitCode::could_not_finish;
}

TimeEstimate Launches::final_estimate() {
  if (!is_settled_ && (!has_looked_late_ || last_seen_.change.new_over_old.pairs < ratios_.size())) look(true);
  return last_seen_;
}

void Launches::look(bool is_late) {
  double risk = risk_ / 2;
  if (!is_late || std::exchange(has_looked_late_, true)) {
    // These shares add up to 1, however many looks there are.
    risk *= 3.0 / ((small_looks_ + 3.0) * (small_looks_ + 4.0));
    ++small_looks_;
  }
  const analysis::Ratio ratio = ratios_.estimate(1 - risk);
  last_seen_ = {{ratio, ratio.interval}};
  if (!ratio.interval) return;
  // Nine estimates in ten lie above the lower end of an 80% interval.
  const double scatter = ratios_.estimate(0.8).interval->high / ratio.value;
  last_seen_.visible_slowdown = (1 + gate_.threshold) * ratio.interval->high / ratio.value * scatter - 1;
}

}  // namespace gridbench::ab
