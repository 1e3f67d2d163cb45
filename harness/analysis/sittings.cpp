#include "harness/analysis/sittings.hpp"

#include <map>
#include <string>
#include <utility>

#include "harness/analysis/totals.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench::analysis {
namespace {

/// What a solver took on an instance, as scaled so far. 0 where that is not known.
struct SolverPace {
  float nanoseconds = 0;
  float reference_loop_ns = 0;
};

std::map<std::string, SolverPace> paces_in(const InstanceRecord& record) {
  std::map<std::string, SolverPace> paces;
  for_each_solver(record, [&](const Repeats& repeats) {
    const Row& row = *repeats.deciding;
    SolverPace& pace = paces[row.solver];
    if (row.status != Status::ok) return;
    pace = {repeats.typical().nanoseconds() * row.time_scale, repeats.reference_loop_ns() * row.reference_loop_scale};
  });
  return paces;
}

void add_later_rows(InstanceRecord& whole, const InstanceRecord& later) {
  const std::map<std::string, SolverPace> before = paces_in(whole);
  float time_scale = 1;
  float reference_loop_scale = 1;
  for (const auto& [solver, is] : paces_in(later)) {
    const auto timed_again = before.find(solver);
    if (timed_again == before.end()) continue;
    const SolverPace& was = timed_again->second;
    if (was.nanoseconds > 0 && is.nanoseconds > 0) time_scale = was.nanoseconds / is.nanoseconds;
    if (was.reference_loop_ns > 0 && is.reference_loop_ns > 0)
      reference_loop_scale = was.reference_loop_ns / is.reference_loop_ns;
  }
  for (const Row& row : later.runs) {
    if (row.status == Status::ok && before.contains(row.solver)) continue;
    Row& added = whole.runs.emplace_back(row);
    added.time_scale = time_scale;
    added.reference_loop_scale = reference_loop_scale;
  }
  if (!whole.case_hash) whole.case_hash = later.case_hash;
}

}  // namespace

void read_study(const std::filesystem::path& folder, const Manifest& manifest,
                const std::function<void(const InstanceRecord&)>& visit) {
  using Sittings = std::map<int, InstanceRecord>;
  std::map<std::pair<Problem, std::string>, Sittings> later;
  const auto is_later = [&](const InstanceRecord& record) {
    return !manifest.extensions.empty() && record.sitting > 1;
  };
  const auto visit_joined = [&](const Sittings& sittings) {
    InstanceRecord whole = sittings.begin()->second;
    for (const auto& [number, record] : sittings) {
      if (number != whole.sitting) add_later_rows(whole, record);
    }
    visit(whole);
  };
  if (!manifest.extensions.empty()) {
    read_runs(folder / kRunsFile, [&](const InstanceRecord& record) {
      if (!is_later(record)) return;
      const auto [entry, is_new] = later[{record.problem, record.instance}].try_emplace(record.sitting, record);
      if (!is_new) entry->second.runs.insert(entry->second.runs.end(), record.runs.begin(), record.runs.end());
    });
  }
  read_runs(folder / kRunsFile, [&](const InstanceRecord& record) {
    require_known_solvers(record, manifest, folder);
    if (is_later(record)) return;
    const auto found = later.empty() ? later.end() : later.find({record.problem, record.instance});
    if (found == later.end()) return visit(record);
    found->second.emplace(record.sitting, record);
    visit_joined(found->second);
    later.erase(found);
  });
  for (const auto& [instance, sittings] : later) visit_joined(sittings);
}

}  // namespace gridbench::analysis
