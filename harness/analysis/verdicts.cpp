#include "harness/analysis/verdicts.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/analysis/sittings.hpp"
#include "harness/analysis/totals.hpp"
#include "harness/external/languages.hpp"

namespace gridbench::analysis {

VerdictCollector::VerdictCollector(const Manifest& manifest) : manifest_(manifest) {
  for (std::size_t input = 0; input < manifest.inputs.size(); ++input)
    input_by_hash_[manifest.inputs[input].hash] = input;
  for (const SolverRecord& solver : manifest.solvers) place_of(solver.label);
}

std::size_t VerdictCollector::place_of(const std::string& solver) {
  const auto [known, is_new] = program_by_label_.try_emplace(solver, programs_.size());
  if (is_new) programs_.push_back({solver});
  return known->second;
}

void VerdictCollector::add(const InstanceRecord& record) {
  const auto [hash, number] = split_at_first(record.instance, '-');
  const auto known = input_by_hash_.find(hash);
  const std::size_t input = known != input_by_hash_.end() ? known->second : manifest_.inputs.size();
  const bool is_whole_file = input < manifest_.inputs.size() && manifest_.inputs[input].instances == 1;
  Test test{is_whole_file ? record.dataset : fmt::format("{}:{}", record.dataset, number)};
  for_each_solver(record, [&](const Repeats& repeats) {
    const Row& row = *repeats.deciding;
    const std::size_t place = place_of(row.solver);
    test.statuses.resize(programs_.size());
    test.statuses[place] = row.status;
    if (row.reason.starts_with(kDoesNotCompile)) programs_[place].compiles = false;
    if (row.reason.starts_with(kUnknownLanguage)) programs_[place].is_of_known_language = false;
  });
  for (const Row& row : record.runs) {
    std::optional<std::int64_t>& most = programs_[place_of(row.solver)].max_cpu_ns;
    most = std::max(most, row.cpu_ns);
  }
  tests_.emplace(std::pair(input, parse_number<std::int64_t>(number).value_or(0)), std::move(test));
}

Verdicts VerdictCollector::finish() {
  Verdicts verdicts{{}, std::move(programs_)};
  for (auto& [order, test] : tests_) {
    test.statuses.resize(verdicts.programs.size());
    for (std::size_t place = 0; place < verdicts.programs.size(); ++place) {
      ProgramVerdicts& program = verdicts.programs[place];
      const std::optional<Status> status = program.statuses.emplace_back(test.statuses[place]);
      if (!status) continue;
      ++program.tests;
      if (status == Status::ok) ++program.passed;
      if (status != Status::ok && !program.first_failure) program.first_failure = verdicts.tests.size();
    }
    verdicts.tests.push_back(std::move(test.name));
  }
  // An interrupted run may have no row of a program, which is no pass.
  std::erase_if(verdicts.programs, [](const ProgramVerdicts& program) { return program.tests == 0; });
  return verdicts;
}

void require_all_judged(const std::filesystem::path& folder) {
  const Manifest manifest = read_manifest(folder);
  if (std::ranges::all_of(manifest.solvers, [](const SolverRecord& solver) { return solver.command.empty(); })) return;
  std::set<std::string> unjudged;
  read_study(folder, manifest, [&](const InstanceRecord& record) {
    for (const Row& row : record.runs) {
      if (row.reason.starts_with(kUnknownLanguage)) unjudged.insert(row.solver);
    }
  });
  if (!unjudged.empty())
    throw CannotFinish(fmt::format("nothing is known of {}, whose language is unknown", fmt::join(unjudged, ", ")));
}

}  // namespace gridbench::analysis
