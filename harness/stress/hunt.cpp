#include "harness/stress/hunt.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/stress/domain.hpp"
#include "harness/stress/patterns.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr int kConfirmingRepeats = 3;

/// The moves of a user's problem are unknown, so it may have an answer where no straight steps join the ends.
bool may_have_answer(const Instance& instance) {
  return !traits_of(instance.problem).file.empty() || rules_of(instance.problem).is_solvable(instance);
}

/// Of the solver at `place` alone.
Score score_in(const MeasuredCase& measured, std::size_t place, Goal goal) {
  const Measurement& measurement = measured.measurements[place].front();
  const bool is_past_limit = measurement.status == Status::timeout || measurement.status == Status::memory;
  const bool counts = is_past_limit ? place == 0 && goal != Goal::length && may_have_answer(measured.instance)
                                    : measurement.status == Status::ok && !measurement.answer->is_no_way();
  if (!counts) return {};
  if (goal == Goal::length)
    return {rules_of(measured.instance.problem).magnitude(measured.instance, *measurement.answer), false, std::nullopt};
  const std::int64_t value = (goal == Goal::expanded ? measurement.expanded : measurement.wall_ns).value_or(0);
  return {static_cast<double>(value), is_past_limit, std::nullopt};
}

std::optional<SavedCase> finding_in(const MeasuredCase& measured, const Solvers& solvers, bool judge_it) {
  const auto has_finding = [](const std::vector<Measurement>& repeats) { return is_finding(repeats.front().status); };
  if (!judge_it && std::ranges::none_of(measured.measurements, has_finding)) return std::nullopt;
  const Judgement judgement = judge(measured, solvers, true);
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    if (is_finding(judgement.verdicts[place].back().status)) return saved_case_of(measured, solvers, judgement, place);
  }
  return std::nullopt;
}

/// With `confirm`, the answer is judged too, and a time is the least of several.
/// Without it, a built-in solver is trusted, since judging would take most of the search's time.
Score score_of(const Instance& instance, const Solvers& solvers, Goal goal, bool confirm, Measurer& measurer) {
  const bool is_external = solvers.front().is_external();
  if (is_external && !may_have_answer(instance)) return {};
  std::vector<Score> least(solvers.size());
  const int repeats = confirm && goal == Goal::time ? kConfirmingRepeats : 1;
  for (int repeat = 0; repeat < repeats && !least.front().is_past_limit; ++repeat) {
    MeasuredCase measured(instance, solvers.size(), "hunted");
    measurer.measure(measured, solvers);
    if (auto failure = finding_in(measured, solvers, repeat == 0 && (confirm || is_external)))
      return {std::nullopt, false, std::move(failure)};
    for (std::size_t place = 0; place < solvers.size(); ++place) {
      Score score = score_in(measured, place, goal);
      if (!score.value) return {};
      if (repeat == 0 || score.value < least[place].value) least[place] = std::move(score);
    }
  }
  Score score = std::move(least.front());
  if (solvers.size() > 1) score.value = score.value.value_or(0) / std::max(least.back().value.value_or(0), 1.0);
  return score;
}

struct Scored {
  Instance instance;
  double value = 0;
};

/// What the chains share.
class BestSoFar {
 public:
  explicit BestSoFar(const HuntSettings& settings) : settings_(settings) {}

  bool is_over() const { return is_final_ || interrupted() || seconds_left() <= 0; }
  double seconds_left() const { return settings_.seconds - seconds_since(start_ns_); }
  bool is_beaten_by(const Score& score) const {
    return score.failure || score.is_past_limit || score.value > value_.load();
  }
  bool is_empty() const { return value_ < 0; }

  void offer(const Instance& instance, const Score& score) {
    const std::scoped_lock lock(mutex_);
    if (is_final_ || !is_beaten_by(score)) return;
    result_.best = instance;
    result_.score = score;
    value_ = score.value.value_or(0);
    is_final_ = score.failure || score.is_past_limit;
    show_status(fmt::format("best {}: {:.{}f}, after {}", kGoalNames[static_cast<std::size_t>(settings_.goal)],
                            value_.load(), value_ == std::floor(value_) ? 0 : 2,
                            rounded_duration(seconds_since(start_ns_))));
  }

  std::optional<Scored> best() {
    const std::scoped_lock lock(mutex_);
    return result_.best ? std::optional(Scored{*result_.best, value_}) : std::nullopt;
  }

  void count_instance() { instances_.fetch_add(1, std::memory_order_relaxed); }

  HuntResult result() {
    result_.instances = instances_;
    return result_;
  }

 private:
  const HuntSettings& settings_;
  std::int64_t start_ns_ = now_ns();
  std::mutex mutex_;
  HuntResult result_;
  std::atomic<double> value_{-1};
  std::atomic<bool> is_final_{false};
  std::atomic<std::int64_t> instances_{0};
};

/// Without a bound, the search would only make the values ever greater. The range is that of the cases to start from,
/// widened to that of the families.
ValueBounds value_range_for(const HuntSettings& settings) {
  ValueBounds range{1, traits_of(settings.problem).has_values ? 9.0 : 1.0};
  for (const Instance& start : settings.starts) {
    const ValueBounds& bounds = start.grid->value_bounds();
    range = {std::min(range.least, bounds.least), std::max(range.greatest, bounds.greatest),
             range.whole && bounds.whole};
  }
  return range;
}

class Chain {
 public:
  Chain(const Solvers& solvers, const std::vector<Family>& families, const HuntSettings& settings, BestSoFar& record,
        int number)
      : solvers_(solvers),
        settings_(settings),
        record_(record),
        number_(number),
        random_(Random(settings.seed).bits() + number),
        measurer_({.method = {settings.limits, settings.goal == Goal::time},
                   .ask_reference =
                       solvers.front().is_external() ? AskReference::on_answers_and_findings : AskReference::never,
                   .trust_built_in = true}) {
    for (const Family& family : families) {
      if (draws_for(family, settings.problem))
        generators_.push_back(make_generator(families, settings.problem, family.name, settings.size, {}));
    }
  }

  void run() {
    for (const Instance& start : settings_.starts) score_value(start);
    constexpr double kFirstRoundShare = 0.01;
    constexpr double kLongestRoundShare = 0.12;
    double share = kFirstRoundShare;
    do {
      const bool from_record = !record_.is_empty() && random_.below(2) == 0;
      const std::optional<Scored> start = from_record ? record_.best() : fresh_start();
      if (start) anneal(*start, std::min(share * settings_.seconds, record_.seconds_left()), from_record);
      if (share == kFirstRoundShare) try_patterns();
      share = std::min(share * 1.5, kLongestRoundShare);
    } while (!record_.is_over());
  }

 private:
  std::optional<Scored> fresh_start() {
    std::optional<Scored> best;
    for (const Generator& generator : generators_) {
      const Instance instance = generator.first_draw(random_.bits());
      const std::optional<double> value = score_value(instance);
      if (value && (!best || *value > best->value)) best = {instance, *value};
      if (record_.is_over()) break;
    }
    return best;
  }

  /// The chains share them out.
  void try_patterns() {
    constexpr double kDensity = 0.4;
    for (std::size_t place = number_; place < patterns().size() && !record_.is_over(); place += settings_.threads) {
      Sketch sketch{patterned(settings_.problem, settings_.size, patterns()[place], kDensity, random_)};
      std::tie(sketch.start, sketch.goal) = place_ends(Placing::corners, sketch.grid, random_);
      score_value(domain_.dressed_instance_of(std::move(sketch), random_));
    }
  }

  void anneal(Scored current, double seconds, bool gently) {
    const std::int64_t start_ns = now_ns();
    double progress = 0;
    while (progress < 1 && !record_.is_over()) {
      const Instance candidate = mutated(current.instance);
      const std::optional<double> value = score_value(candidate);
      const double heat = (gently ? 0.7 : 1.0) * std::pow(0.5, progress);
      if (value && *value - current.value >= heat * temperature(current.value) * std::log(1 - random_.fraction())) {
        current = {candidate, *value};
      }
      progress = seconds_since(start_ns) / seconds;
    }
  }

  /// A length moves by whole steps. Work, time and ratios move in proportion, and by less the more cells there are.
  double temperature(double value) const {
    const bool exponential = traits_of(settings_.problem).exponential;
    if (settings_.goal == Goal::length && solvers_.size() == 1)
      return exponential ? 0.3 + 0.008 * value : 0.7 * std::midpoint(value_range_.least, value_range_.greatest);
    return value * (exponential ? 0.25 : 0.5 / (1.0 * settings_.size.rows * settings_.size.cols));
  }

  Instance mutated(const Instance& instance) {
    const Traits& traits = traits_of(instance.problem);
    Sketch sketch = sketch_of(instance);
    Grid& grid = sketch.grid;
    const auto change = [&](Cell cell) {
      if (!grid.contains(cell)) return;
      if (traits.has_values && grid.is_free(cell) && random_.chance(0.6)) return grid.set_value(cell, random_value());
      // In a user's problem, a value is a number or a kind of cell.
      if (!traits.has_values && grid.has_values() && grid.is_free(cell) && random_.chance(0.6))
        return grid.set_value(cell, grid.value(random_cell(grid, random_)));
      grid.is_free(cell) ? grid.set_wall(cell) : grid.set_free(cell);
    };
    // A large grid needs changes in many places at once to get anywhere.
    const auto places =
        static_cast<int>(std::pow(1 + static_cast<double>(grid.cell_count()) / 400, random_.fraction()));
    for (int place = 0; place < places; ++place) {
      Cell cell = random_cell(grid, random_);
      change(cell);
      while (random_.chance(0.45)) {
        cell = {cell.row + random_.below(3) - 1, cell.col + random_.below(3) - 1};
        change(cell);
      }
    }
    // Ends that a case does not place are put back.
    for (Cell* end : {&sketch.start, &sketch.goal}) {
      if (random_.chance(0.05)) *end = random_cell(grid, random_);
    }
    if (!sketch.sources.empty() && random_.chance(0.1)) {
      if (random_.chance(0.8)) sketch.sources.erase(sketch.sources.begin() + random_.below(std::ssize(sketch.sources)));
      if (random_.chance(0.8)) sketch.sources.push_back(random_cell(grid, random_));
    }
    const bool has_more_to_draw = !traits.file.empty() && (grid.has_values() || sketch.parameters != Parameters{});
    if (has_more_to_draw && random_.chance(0.1)) return domain_.dressed_instance_of(std::move(sketch), random_);
    return domain_.instance_of(std::move(sketch));
  }

  /// The hardest instances mostly have extreme values.
  double random_value() {
    if (random_.chance(0.6)) return random_.chance(0.5) ? value_range_.least : value_range_.greatest;
    const double value = std::lerp(value_range_.least, value_range_.greatest, random_.fraction());
    return value_range_.whole ? std::round(value) : value;
  }

  std::optional<double> score_value(const Instance& instance) {
    // A cool chain proposes the same few neighbours again and again. Times are noisy, so they are not remembered.
    constexpr std::size_t kMostRemembered = 1 << 18;
    const std::uint64_t hash = hash_of(instance);
    if (const auto known = scores_.find(hash); known != scores_.end()) return known->second;
    if (!domain_.contains(instance)) return std::nullopt;
    record_.count_instance();
    Score score = score_of(instance, solvers_, settings_.goal, false, measurer_);
    if (record_.is_beaten_by(score) && score.value && !score.is_past_limit) {
      // A solver that remembers its answers does no work the second time, so only a time is taken again.
      Score confirmed = score_of(instance, solvers_, settings_.goal, true, measurer_);
      if (settings_.goal == Goal::time || confirmed.failure) score = std::move(confirmed);
    }
    if (record_.is_beaten_by(score)) record_.offer(instance, score);
    if (scores_.size() == kMostRemembered) scores_.clear();
    if (settings_.goal != Goal::time) scores_.emplace(hash, score.value);
    return score.value;
  }

  const Solvers& solvers_;
  const HuntSettings& settings_;
  BestSoFar& record_;
  int number_;
  Random random_;
  Measurer measurer_;
  Domain domain_{settings_.problem, std::max(settings_.size.rows, settings_.size.cols), true, settings_.solvable_only};
  ValueBounds value_range_ = value_range_for(settings_);
  std::vector<Generator> generators_;
  std::unordered_map<std::uint64_t, std::optional<double>> scores_;
};

}  // namespace

HuntResult hunt(const Solvers& solvers, const std::vector<Family>& families, const HuntSettings& settings) {
  BestSoFar record(settings);
  with_threads(settings.threads, [&] {
    tbb::parallel_for(0, settings.threads, [&](int number) {
      stopping_others_on_failure([&] { Chain(solvers, families, settings, record, number).run(); });
    });
  });
  show_status("");
  return record.result();
}

}  // namespace gridbench
