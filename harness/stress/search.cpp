#include "harness/stress/search.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/stress/shrinker.hpp"
#include "harness/system/interrupts.hpp"
#include "harness/system/messages.hpp"
#include "harness/system/threads.hpp"

namespace gridbench {
namespace {

struct Failure {
  std::size_t place = 0;
  Fault fault = Fault::none;
  Exhibit exhibit;
};

bool is_past_a_limit(Status status) { return status == Status::timeout || status == Status::memory; }

class Search {
 public:
  Search(const Lineup& lineup, const StressSettings& settings)
      : lineup_(lineup),
        settings_(settings),
        measurers_(MeasureSettings{.method = {settings.limits, false}, .consult = Consult::always}) {}

  StressResult run(const Probes& probes) {
    find_failure(probes);
    if (first_failure_) {
      result_.found = first_failure_->exhibit;
      result_.shrunk = shrunk(*first_failure_);
    }
    show_status("");
    return std::move(result_);
  }

 private:
  void find_failure(const Probes& probes) {
    const std::int64_t start_ns = now_ns();
    std::atomic<std::int64_t> next_index{0};
    tbb::parallel_for(0, settings_.threads, [&](int) {
      stopping_others_on_failure([&] {
        // An index that is taken is always tried, so no failure before the reported one is passed over.
        while (!has_failed_ && (next_index == 0 || seconds_since(start_ns) < settings_.seconds)) {
          const std::int64_t index = next_index++;
          try_probe(index, probes.at(index), seconds_since(start_ns));
        }
      });
    });
  }

  void try_probe(std::int64_t index, const Instance& instance, double seconds) {
    Trial trial(instance, lineup_.size(), std::to_string(index + 1));
    const Judgement judgement = judged(trial, lineup_);
    const std::scoped_lock lock(mutex_);
    ++result_.instances;
    bool is_unproven = false;
    for (std::size_t place = 0; place < lineup_.size(); ++place) {
      const Verdict& verdict = judgement.verdicts[place].back();
      is_unproven = is_unproven || (lineup_[place].exact && verdict.checked == Checked::replay && !trial.reference);
      if (!is_failure(verdict.status, instance)) {
        if (is_past_a_limit(verdict.status)) ++result_.past_limits[lineup_[place].label];
        if (verdict.status == Status::unsupported) ++result_.unsupported[lineup_[place].label];
      } else if (!first_failure_ || index < first_failing_index_) {
        first_failure_ = {place, verdict.fault, exhibit_of(trial, lineup_, judgement, place)};
        first_failing_index_ = index;
        has_failed_ = true;
      }
    }
    result_.unproven += is_unproven ? 1 : 0;
    if (seconds < next_status_seconds_) return;
    next_status_seconds_ = seconds + 0.1;
    show_status(fmt::format("{} instances, {} left", result_.instances,
                            rounded_duration(std::max(settings_.seconds - seconds, 0.0))));
  }

  Judgement judged(Trial& trial, const Lineup& lineup) {
    measurers_.local().measure(trial, lineup);
    return judge(trial, lineup, settings_.any_shortest);
  }

  static bool is_failure(Status status, const Instance& instance) {
    const std::int64_t tiny = instance.problem == Problem::escape ? 25 : 36;
    return is_finding(status) || (is_past_a_limit(status) && instance.grid->cell_count() <= tiny);
  }

  Exhibit shrunk(Failure failure) {
    // If the built-in `auto` is the one that is wrong, only the other solvers can show it.
    const bool alone = settings_.domain.problem != Problem::escape || lineup_[failure.place].is_external();
    const Lineup lineup = alone ? Lineup{lineup_[failure.place]} : lineup_;
    const std::size_t place = alone ? 0 : failure.place;
    const Status status = failure.exhibit.status;
    // Every step of shrinking a timeout costs a timeout.
    const double budget = status == Status::timeout ? std::chrono::duration<double>(*settings_.limits.timeout).count()
                                                    : std::max(settings_.seconds / 2, 5.0);
    const std::int64_t start_ns = now_ns();

    const auto first_failing = [&](const std::vector<Instance>& candidates) -> std::optional<std::size_t> {
      std::vector<std::optional<Exhibit>> exhibits(candidates.size());
      tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t index) {
        stopping_others_on_failure([&] {
          Trial trial(candidates[index], lineup.size(), failure.exhibit.instance_id);
          const Judgement judgement = judged(trial, lineup);
          const Verdict& verdict = judgement.verdicts[place].back();
          if (verdict.status == status && verdict.fault == failure.fault)
            exhibits[index] = exhibit_of(trial, lineup, judgement, place);
        });
      });
      const auto first = std::ranges::find_if(exhibits, [](const auto& exhibit) { return exhibit.has_value(); });
      if (first == exhibits.end()) return std::nullopt;
      failure.exhibit = std::move(**first);
      const Grid& grid = *failure.exhibit.instance.grid;
      show_status(fmt::format("{} fails; shrunk to {}x{}", failure.exhibit.solver, grid.rows(), grid.cols()));
      return first - exhibits.begin();
    };
    const auto time_is_up = [&] { return interrupted() || seconds_since(start_ns) >= budget; };
    shrink(failure.exhibit.instance, settings_.domain,
           {first_failing, static_cast<std::size_t>(settings_.threads), time_is_up});
    result_.shrinking_was_cut_short = time_is_up();
    return failure.exhibit;
  }

  const Lineup& lineup_;
  const StressSettings& settings_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::mutex mutex_;
  StressResult result_;
  std::optional<Failure> first_failure_;
  std::int64_t first_failing_index_ = 0;
  std::atomic<bool> has_failed_{false};
  double next_status_seconds_ = 0;
};

}  // namespace

StressResult stress(const Probes& probes, const Lineup& lineup, const StressSettings& settings) {
  StressResult result;
  with_threads(settings.threads, [&] { result = Search(lineup, settings).run(probes); });
  return result;
}

}  // namespace gridbench
