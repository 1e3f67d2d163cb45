#include "harness/report/conclusions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/wording.hpp"

namespace gridbench::report {
namespace {

bool leads(const Standings& standings, std::size_t solver) {
  return std::ranges::find(standings.leaders, solver) != standings.leaders.end();
}

std::string failures_of(const Analysis& analysis) {
  std::string text;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    const Tally& tally = analysis.whole.standings.scores[solver].tally;
    std::vector<std::string> faults;
    if (const auto wrong = tally.count(Status::wrong)) faults.push_back("gave " + counted(wrong, "wrong answer"));
    if (const auto crashes = tally.count(Status::crash)) faults.push_back("crashed on " + counted(crashes, "instance"));
    if (!faults.empty()) text += fmt::format("{} {}, so it wins nothing. ", analysis.label_of(solver), listed(faults));
  }
  return text;
}

std::string who_won(const Analysis& analysis) {
  const Standings& standings = analysis.whole.standings;
  std::vector<std::string> leaders;
  leaders.reserve(standings.leaders.size());
  for (const std::size_t solver : standings.leaders) leaders.push_back(analysis.label_of(solver));
  const Score& first = standings.scores[standings.leaders.front()];
  const std::string solved =
      fmt::format("{} of {}", count_text(first.solved()), counted(standings.instances, "instance"));
  if (leaders.size() > 1 && first.solved() < RatioSample::kFewestForInterval) {
    return fmt::format("{} took the least time, but {} solved is too few to name a winner", leaders.front(), solved);
  }
  if (leaders.size() > 1) {
    return listed(leaders) + (standings.is_unsure
                                  ? " solved as many instances, but too few of the same ones to name a winner"
                                  : " tie for fastest");
  }
  if (standings.ranking.size() == 1) {
    return fmt::format("{} solved {}, in a median of {}", leaders.front(), solved, duration_text(*first.median_ns));
  }
  const std::size_t second = standings.ranking[1];
  if (standings.scores[second].solved() == first.solved()) return leaders.front() + " is fastest";
  return fmt::format("{} solved the most, {} against {} for {}", leaders.front(), solved,
                     count_text(standings.scores[second].solved()), analysis.label_of(second));
}

/// The winner against the baseline, or against the next best if the baseline is among the leaders.
std::string margin_of_winner(const Analysis& analysis) {
  const Standings& standings = analysis.whole.standings;
  std::size_t other = analysis.results.baseline;
  if (leads(standings, other) || standings.scores[other].solved() == 0) {
    const auto next = std::ranges::find_if(standings.ranking, [&](auto solver) { return !leads(standings, solver); });
    if (standings.ranking.size() == 1) return "";
    other = next == standings.ranking.end() ? standings.ranking[1] : *next;
  }
  const std::size_t first = standings.leaders.front();
  const Ratio speedup = speedups_on(analysis.whole.groups, first, other).estimate();
  if (speedup.pairs == 0) return "";
  const std::string interval =
      speedup.interval
          ? fmt::format(" (95% interval {} to {})", rounded(speedup.interval->low), rounded(speedup.interval->high))
          : "";
  return fmt::format(": {} {}× as fast as {}{} on {}{}",
                     standings.leaders.size() > 1 ? analysis.label_of(first) + " is" : "it is", rounded(speedup.value),
                     analysis.label_of(other), interval, counted(speedup.pairs, "instance"),
                     speedup.pairs < standings.instances ? " that both solved" : "");
}

/// The workloads and sizes where every overall leader is beaten, or where one solver alone breaks an overall tie.
std::string upsets_in(const Analysis& analysis) {
  const Standings& overall = analysis.whole.standings;
  std::vector<std::string> upsets;
  for (const WorkloadAnalysis& workload : analysis.workloads) {
    for (const Slice& size : workload.sizes) {
      const std::vector<std::size_t>& leaders = size.standings.leaders;
      const bool breaks_tie = overall.leaders.size() > 1 && leaders.size() == 1 && size.standings.ranking.size() > 1;
      const bool is_upset =
          !leaders.empty() && std::ranges::none_of(leaders, [&](auto solver) { return leads(overall, solver); });
      if (!breaks_tie && !is_upset) continue;
      upsets.push_back(fmt::format("{} leads on {} at {}", analysis.label_of(leaders.front()),
                                   workload_text(workload.workload()), size_text(size.groups)));
    }
  }
  if (upsets.empty()) return "";
  if (upsets.size() <= 2) return fmt::format(" But {}.", listed(upsets));
  return fmt::format(" But {}, and there are {} more such exceptions.", upsets.front(), upsets.size() - 1);
}

}  // namespace

std::string verdict_on(const Analysis& analysis) {
  const std::string failures = failures_of(analysis);
  if (analysis.whole.standings.leaders.empty()) {
    return failures +
           fmt::format("There is no winner: no {}exact solver solved an instance.", failures.empty() ? "" : "other ");
  }
  return failures + who_won(analysis) + margin_of_winner(analysis) + "." + upsets_in(analysis);
}

std::string checks_on(const Analysis& analysis) {
  Tally all;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    all += analysis.whole.standings.scores[solver].tally;
  }
  std::vector<std::string> checks;
  std::vector<std::string> others;
  const auto mention = [](std::vector<std::string>& list, std::int64_t count, std::string_view words) {
    if (count > 0) list.push_back(fmt::format("{} {}", count_text(count), words));
  };
  mention(checks, all.count(Checked::proof), "proven");
  mention(checks, all.count(Checked::agreement), "agreed between exact solvers");
  mention(checks, all.count(Checked::replay), "only replayed (valid, but unproven)");
  mention(checks, all.count(Checked::no), "unchecked");
  mention(checks, all.count(Status::wrong), "wrong");
  mention(others, all.count(Status::timeout), "timed out");
  mention(others, all.count(Status::memory), "ran out of memory");
  mention(others, all.count(Status::crash), "crashed");
  mention(others, all.count(Status::unsupported), "unsupported (out of the solver's range, and no failure)");
  return fmt::format("Answers: {}.{}", checks.empty() ? "none" : listed(checks),
                     others.empty() ? "" : " Without an answer: " + listed(others) + ".");
}

}  // namespace gridbench::report
