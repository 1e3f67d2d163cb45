#include "harness/analysis/pairing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "harness/store/runs_csv.hpp"
#include "problems/rules.hpp"

namespace gridbench::analysis {
namespace {

namespace fs = std::filesystem;

/// What is kept of one solver on one instance.
struct Trace {
  TimeOrStatus outcome;
  float reference_loop_ns = 0;
  std::uint32_t answer_digest = 0;
  bool has_every_repeat = false;
  bool paired = false;
  bool count_varies = false;
  double count = -1;  ///< Negative where there is none.
};

/// Each run takes its own estimate of the clock's overhead off its times, so a few nanoseconds mean nothing.
float new_over_old(TimeOrStatus now, TimeOrStatus before) {
  constexpr float kClockNoiseNs = 10;
  const float change = now.nanoseconds() - before.nanoseconds();
  return (now.nanoseconds() - std::clamp(change, -kClockNoiseNs, kClockNoiseNs)) / before.nanoseconds();
}

class Pairer {
 public:
  Pairer(const fs::path& old_folder, const fs::path& new_folder, const std::string& metric)
      : pairing_{metric, read_manifest(old_folder), read_manifest(new_folder)} {}

  bool holds_nothing() const { return places_.empty(); }

  void hold(const InstanceRecord& record) {
    const std::size_t place = places_.try_emplace(hash_of_instance(record), places_.size()).first->second;
    for_each_solver(record, [&](const Repeats& repeats) {
      std::vector<Trace>& traces = old_traces_[record.problem][repeats.deciding->solver];
      traces.resize(std::max(traces.size(), place + 1));
      traces[place] = trace_of(record.problem, repeats, pairing_.old_manifest);
      ++unpaired_;
    });
  }

  void pair(const InstanceRecord& record) {
    const std::uint64_t hash = hash_of_instance(record);
    const Workload workload = Workload::of(record);
    const int size_class = (std::bit_width(std::uint64_t{1} * record.rows * record.cols) - 1) / 2;
    for_each_solver(record, [&](const Repeats& repeats) {
      const Row& row = *repeats.deciding;
      const Trace now = trace_of(record.problem, repeats, pairing_.new_manifest);
      Trace* before = old_trace(record, row.solver);
      if (before != nullptr && !std::exchange(before->paired, true)) --unpaired_;
      if (const auto change = change_between(before, now, is_exact(record.problem, row.solver)))
        note(*change, record, row);
      SolverPairing& solver = pairing_.solvers[record.problem][row.solver];
      if (before == nullptr || !before->outcome.solved() || !now.outcome.solved()) return;
      solver.counts_vary |= before->count_varies || now.count_varies;
      add_pair(static_cast<std::uint32_t>(hash), *before, now, solver.groups[workload][size_class]);
    });
  }

  bool has_unpaired() const { return unpaired_ > 0; }

  void note_unpaired(const InstanceRecord& old_record) {
    for_each_solver(old_record, [&](const Repeats& repeats) {
      const Trace* trace = old_trace(old_record, repeats.deciding->solver);
      if (trace != nullptr && !trace->paired) note(Change::missing, old_record, *repeats.deciding);
    });
  }

  Pairing finish() {
    for (auto& [problem, solvers] : pairing_.solvers) {
      for (auto& [label, solver] : solvers) {
        for (auto& [workload, sizes] : solver.groups) {
          for (auto& [size_class, group] : sizes) std::ranges::sort(group.pairs, {}, &MeasuredPair::instance_hash);
        }
      }
    }
    return std::move(pairing_);
  }

 private:
  Trace trace_of(Problem problem, const Repeats& repeats, const Manifest& manifest) const {
    const Row& row = *repeats.deciding;
    if (row.status != Status::ok) return {TimeOrStatus::ended_with(row.status)};
    Trace trace{repeats.undisturbed(), repeats.reference_loop_ns(), digest_of(traits_of(problem), row),
                std::ssize(repeats.ok_rows) >= manifest.settings.repeat};
    if (const auto counted = repeats.counted(pairing_.metric == kTime ? kExpanded : pairing_.metric)) {
      trace.count = counted->low;
      trace.count_varies = counted->high > counted->low;
    }
    return trace;
  }

  /// The same for all right answers to one instance.
  std::uint32_t digest_of(const Traits& traits, const Row& row) const {
    const bool ties_are_free = !traits.has_one_answer || pairing_.old_manifest.settings.any_shortest ||
                               pairing_.new_manifest.settings.any_shortest;
    const std::uint64_t cost =
        traits.cost_is_length ? row.length.value_or(0) : std::llround(1e8 * row.cost.value_or(0));
    const std::uint64_t digest = cost ^ (ties_are_free ? 0 : row.answer_hash.value_or(0));
    return static_cast<std::uint32_t>(digest + (digest >> 32));
  }

  void add_pair(std::uint32_t hash, const Trace& before, const Trace& now, PairedGroup& group) const {
    const bool has_counts = before.count >= 0 && now.count >= 0;
    if (has_counts) {
      group.counts.before.add(before.count);
      group.counts.now.add(now.count);
    }
    if (pairing_.metric == kTime) {
      const bool has_loop_times = now.reference_loop_ns > 0 && before.reference_loop_ns > 0;
      group.pairs.push_back({hash, new_over_old(now.outcome, before.outcome),
                             has_loop_times ? now.reference_loop_ns / before.reference_loop_ns : 1});
    } else if (has_counts) {
      // A count of 0 has no ratio. The totals show such a change.
      group.pairs.push_back(
          {hash, before.count > 0 && now.count > 0 ? static_cast<float>(now.count / before.count) : 1});
    }
  }

  Trace* old_trace(const InstanceRecord& record, const std::string& solver) {
    const auto place = places_.find(hash_of_instance(record));
    std::vector<Trace>& traces = old_traces_[record.problem][solver];
    if (place == places_.end() || place->second >= traces.size()) return nullptr;
    return traces[place->second].outcome.ran() ? &traces[place->second] : nullptr;
  }

  /// An answer may change if either run calls the solver inexact.
  bool is_exact(Problem problem, const std::string& label) const {
    const auto calls_it_inexact = [&](const Manifest& manifest) {
      return std::ranges::any_of(manifest.solvers, [&](const SolverRecord& solver) {
        return !solver.exact && solver.problem == problem && solver.label == label;
      });
    };
    return !calls_it_inexact(pairing_.old_manifest) && !calls_it_inexact(pairing_.new_manifest);
  }

  static std::optional<Change> change_between(const Trace* before, const Trace& now, bool exact) {
    if (now.outcome.status() == Status::wrong) return Change::wrong;
    if (now.outcome.status() == Status::crash) return Change::crash;
    if (before == nullptr) return Change::added;
    if (before->outcome.solved() != now.outcome.solved()) {
      return now.outcome.solved() ? Change::newly_solved : Change::newly_unsolved;
    }
    if (exact && before->answer_digest != now.answer_digest) return Change::other_answer;
    if (before->has_every_repeat && !now.has_every_repeat) return Change::missing;
    return std::nullopt;
  }

  void note(Change change, const InstanceRecord& record, const Row& row) {
    ChangeCount& count = pairing_.solvers[record.problem][row.solver].changes.at(static_cast<std::size_t>(change));
    std::string example = fmt::format("{} of {}", record.instance, record.dataset);
    if (change == Change::newly_unsolved) example += fmt::format(" ({})", name_of(row.status));
    if (change <= Change::crash && !row.reason.empty()) example += fmt::format(" ({})", row.reason);
    if (count.instances++ == 0 || example < count.example) count.example = std::move(example);
  }

  Pairing pairing_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::map<Problem, std::map<std::string, std::vector<Trace>>> old_traces_;
  std::int64_t unpaired_ = 0;
};

}  // namespace

Pairing pair_runs(const fs::path& old_folder, const fs::path& new_folder, const std::string& metric) {
  Pairer pairer(old_folder, new_folder, metric);
  read_runs(old_folder / kRunsFile, [&](const InstanceRecord& record) { pairer.hold(record); });
  if (pairer.holds_nothing())
    throw BadInput(fmt::format("{}: this run has no rows to compare with", old_folder.string()));
  read_runs(new_folder / kRunsFile, [&](const InstanceRecord& record) { pairer.pair(record); });
  // The names of the old instances were not kept, so naming a missing one takes a second reading.
  if (pairer.has_unpaired()) {
    read_runs(old_folder / kRunsFile, [&](const InstanceRecord& record) { pairer.note_unpaired(record); });
  }
  return pairer.finish();
}

}  // namespace gridbench::analysis
