#include "harness/report/page/data/page_data.hpp"

#include <algorithm>

#include "harness/report/page/data/case_data.hpp"
#include "harness/report/page/data/slice_data.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/tables.hpp"
#include "problems/rules.hpp"

namespace gridbench::report {
namespace {

// These keep the page under 2 MB, of which its scripts take 0.3. The problems share them.
constexpr std::size_t kBytesOfFamilies = 520'000;
constexpr std::size_t kMostTestsOnPage = 200;
constexpr std::size_t kBytesOfCards = 600'000;
constexpr std::size_t kMostInstancesOnPage = 3000;
constexpr std::size_t kMostTimesOnPage = 20'000;

Json solvers_data(const Analysis& analysis, const Rerun& rerun) {
  Json solvers = Json::array();
  for (std::size_t index = 0; index < analysis.results.solver_count(); ++index) {
    const SolverFacts& solver = analysis.results.solvers[index];
    const Json flags = rerun.of_solver(analysis.results.problem, solver.label);
    solvers.push_back({{"label", solver.label},
                       {"remark", remark_on(solver)},
                       {"canWin", solver.can_win()},
                       {"faults", faults_text(analysis, index)},
                       {"isProgram", flags.front() != "--solvers"},
                       {"flags", flags}});
  }
  return solvers;
}

Json varied_data(const ProblemResults& problem, const Manifest& manifest) {
  Json varied = Json::array();
  for (const VariedRecord& record : manifest.varied) {
    const std::size_t solver =
        std::ranges::find(problem.solvers, record.solver, &SolverFacts::label) - problem.solvers.begin();
    if (solver >= problem.solver_count()) continue;
    varied.push_back({{"solver", solver}, {"series", record.series}, {"name", record.name}, {"value", record.value}});
  }
  return varied;
}

/// A program has a letter for each test: that with which its status starts, or `e` if it does not compile.
Json verdicts_data(const Verdicts& verdicts) {
  std::vector<std::string> tests = verdicts.tests;
  tests.resize(std::min(tests.size(), kMostTestsOnPage));
  const Table table = verdict_table(verdicts, 0);
  Json programs = Json::array();
  for (const ProgramVerdicts& program : verdicts.programs) {
    std::string letters;
    for (const std::optional<Status>& status : std::span(program.statuses).first(tests.size())) {
      letters += !status ? ' ' : program.compiles ? name_of(*status).front() : 'e';
    }
    const std::string& verdict = table.rows[programs.size()].back().text;
    programs.push_back({{"label", program.solver},
                        {"verdict", verdict},
                        {"letters", letters},
                        {"passed", program.passed},
                        {"tests", program.tests},
                        {"mostCpu", short_number(program.max_cpu_ns)}});
  }
  return {{"tests", tests}, {"programs", std::move(programs)}, {"leftOut", verdicts.tests.size() - tests.size()}};
}

}  // namespace

PageData page_data(const Results& run, const std::vector<Analysis>& analyses, const Galleries& galleries) {
  const Manifest& manifest = run.manifest;
  std::size_t failing = 0;
  std::size_t solving = 0;
  for (const Analysis& analysis : analyses) {
    failing += solvers_in(galleries.failures, analysis);
    solving += solvers_in(galleries.slowest, analysis);
  }
  // A failure has two drawings and its texts, and matters more.
  constexpr std::size_t kSharesOfFailure = 3;
  const std::size_t share = kBytesOfCards / std::max<std::size_t>(kSharesOfFailure * failing + solving, 1);

  PageData data{{}, {}, failing > 0, solving > 0};
  const Rerun rerun(manifest);
  Json problems = Json::array();
  for (const Analysis& analysis : analyses) {
    const ProblemResults& results = analysis.results;
    Json problem{{"name", name_of(results.problem)},
                 {"machine", listed(machines_of(manifest))},
                 {"timeout", manifest.settings.timeout_seconds * 1e9},
                 {"checks", checks_on(analysis)},
                 {"baseline", results.baseline},
                 {"solvers", solvers_data(analysis, rerun)},
                 {"varied", varied_data(results, manifest)},
                 {"rerun", rerun.of_problem(results.problem)}};
    data.workloads_left_out.push_back(add_standings(analysis, kBytesOfFamilies / analyses.size(), problem));
    const std::size_t instances =
        std::min(kMostInstancesOnPage, kMostTimesOnPage / results.solver_count()) / analyses.size();
    const InstancePlaces places =
        add_instances(analysis, rerun, std::clamp<std::size_t>(instances, 1, InstanceNamer::kMostSampled), problem);
    problem["failures"] = gallery_data(galleries.failures, analysis, places, kSharesOfFailure * share);
    problem["slowest"] = gallery_data(galleries.slowest, analysis, places, share);
    problems.push_back(std::move(problem));
  }
  data.json = script_text({{"problems", std::move(problems)}, {"verdicts", verdicts_data(run.verdicts)}});
  return data;
}

}  // namespace gridbench::report
