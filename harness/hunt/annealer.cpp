#include "harness/hunt/annealer.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <unordered_map>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct Scored {
  Instance instance;
  double value = 0;
};

/// What the chains share.
class Record {
 public:
  explicit Record(const HuntSettings& settings) : settings_(settings) {}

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

class Chain {
 public:
  Chain(const Solvers& solvers, const std::vector<Family>& families, const HuntSettings& settings, Record& record,
        int number)
      : solvers_(solvers),
        settings_(settings),
        record_(record),
        random_(Random(settings.seed).bits() + number),
        measurer_({.method = {settings.limits, settings.goal == Goal::time}, .trust_built_in = true}) {
    for (const Family& family : families) {
      if (draws_for(family, settings.problem))
        generators_.push_back(make_generator(families, settings.problem, family.name, settings.size, {}));
    }
  }

  void run() {
    for (const Instance& start : settings_.starts) value_of(start);
    constexpr double kFirstRoundShare = 0.01;
    constexpr double kLongestRoundShare = 0.12;
    double share = kFirstRoundShare;
    do {
      const bool from_record = !record_.is_empty() && random_.below(2) == 0;
      const std::optional<Scored> start = from_record ? record_.best() : fresh_start();
      if (start) anneal(*start, std::min(share * settings_.seconds, record_.seconds_left()), from_record);
      share = std::min(share * 1.5, kLongestRoundShare);
    } while (!record_.is_over());
  }

 private:
  std::optional<Scored> fresh_start() {
    std::optional<Scored> best;
    for (const Generator& generator : generators_) {
      const Instance instance = generator.first_draw(random_.bits());
      const std::optional<double> value = value_of(instance);
      if (value && (!best || *value > best->value)) best = {instance, *value};
      if (record_.is_over()) break;
    }
    return best;
  }

  void anneal(Scored current, double seconds, bool gently) {
    const std::int64_t start_ns = now_ns();
    double progress = 0;
    while (progress < 1 && !record_.is_over()) {
      const Instance candidate = mutated(current.instance);
      const std::optional<double> value = value_of(candidate);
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
    if (settings_.goal == Goal::length && solvers_.size() == 1) return exponential ? 0.3 + 0.008 * value : 0.7;
    return value * (exponential ? 0.25 : 0.5 / (1.0 * settings_.size.rows * settings_.size.cols));
  }

  Instance mutated(const Instance& instance) {
    Grid grid = *instance.grid;
    const auto flip = [&](Cell cell) {
      if (grid.contains(cell)) grid.is_free(cell) ? grid.set_wall(cell) : grid.set_free(cell);
    };
    // A large grid needs changes in many places at once to get anywhere.
    const auto places =
        static_cast<int>(std::pow(1 + static_cast<double>(grid.cell_count()) / 400, random_.fraction()));
    for (int place = 0; place < places; ++place) {
      Cell cell{random_.below(grid.rows()), random_.below(grid.cols())};
      flip(cell);
      while (random_.chance(0.45)) {
        cell = {cell.row + random_.below(3) - 1, cell.col + random_.below(3) - 1};
        flip(cell);
      }
    }
    const auto perhaps_moved = [&](Cell end) {
      const bool moves = traits_of(instance.problem).ends == Ends::anywhere && random_.chance(0.05);
      return moves ? Cell{random_.below(grid.rows()), random_.below(grid.cols())} : end;
    };
    const Cell start = perhaps_moved(instance.start);
    const Cell goal = perhaps_moved(instance.goal);
    impose_guarantees(instance.problem, grid, start, goal, instance.sources);
    return {instance.problem, std::make_shared<const Grid>(std::move(grid)), start, goal, instance.sources};
  }

  std::optional<double> value_of(const Instance& instance) {
    // A cool chain proposes the same few neighbours again and again. Times are noisy, so they are not remembered.
    constexpr std::size_t kMostRemembered = 1 << 18;
    const std::uint64_t hash = hash_of(instance);
    if (const auto known = values_.find(hash); known != values_.end()) return known->second;
    if (rules_of(instance.problem).refusal(instance)) return std::nullopt;
    record_.count_instance();
    Score score = score_of(instance, solvers_, settings_.goal, false, measurer_);
    if (record_.is_beaten_by(score) && score.value && !score.is_past_limit)
      score = score_of(instance, solvers_, settings_.goal, true, measurer_);
    if (record_.is_beaten_by(score)) record_.offer(instance, score);
    if (values_.size() == kMostRemembered) values_.clear();
    if (settings_.goal != Goal::time) values_.emplace(hash, score.value);
    return score.value;
  }

  const Solvers& solvers_;
  const HuntSettings& settings_;
  Record& record_;
  Random random_;
  Measurer measurer_;
  std::vector<Generator> generators_;
  std::unordered_map<std::uint64_t, std::optional<double>> values_;
};

}  // namespace

HuntResult hunt(const Solvers& solvers, const std::vector<Family>& families, const HuntSettings& settings) {
  Record record(settings);
  with_threads(settings.threads, [&] {
    tbb::parallel_for(0, settings.threads, [&](int number) {
      stopping_others_on_failure([&] { Chain(solvers, families, settings, record, number).run(); });
    });
  });
  show_status("");
  return record.result();
}

}  // namespace gridbench
