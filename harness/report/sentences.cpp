#include "harness/report/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "base/messages.hpp"
#include "gridbench/settings.hpp"
#include "harness/analysis/findings.hpp"
#include "harness/report/wording.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

constexpr std::size_t kMostSolversNamed = 6;

/// A sentence for each solver that was wrong or crashed, and one for those that only reached a limit.
std::string failures_of(const Analysis& analysis) {
  std::vector<std::string> failed;
  std::vector<std::string> limited;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    const std::string faults = faults_text(analysis, solver);
    if (faults.empty()) continue;
    const SolverFacts& facts = analysis.results.solvers[solver];
    (facts.disqualified || facts.fell_short ? failed : limited).push_back(analysis.label_of(solver) + " " + faults);
  }
  std::string text;
  for (std::size_t index = 0; index < std::min(failed.size(), kMostSolversNamed); ++index) {
    text += failed[index] + ", so it wins nothing. ";
  }
  if (failed.size() > kMostSolversNamed) text += fmt::format("{} more failed. ", failed.size() - kMostSolversNamed);
  for (std::size_t index = 0; index < std::min(limited.size(), kMostSolversNamed); ++index) {
    text += limited[index] + (index + 1 < limited.size() ? "; " : ". ");
  }
  if (limited.size() > kMostSolversNamed) {
    text += fmt::format("{} more reached a limit. ", limited.size() - kMostSolversNamed);
  }
  return text;
}

std::string who_won(const Analysis& analysis, const Standings& standings) {
  std::vector<std::string> leaders;
  leaders.reserve(standings.leaders.size());
  for (const std::size_t solver : standings.leaders) leaders.push_back(analysis.label_of(solver));
  const SolverFigures& first = standings.figures[standings.leaders.front()];
  const std::string solved =
      fmt::format("{} of {}", count_text(first.solved()), counted(standings.instances, "instance"));
  if (leaders.size() > 1 && first.solved() < RatioSample::kFewestForInterval) {
    return fmt::format("{} took the least time, but {} solved is too few to name a winner", leaders.front(), solved);
  }
  if (leaders.size() > 1) {
    return listed(leaders, kMostSolversNamed) +
           (standings.is_unsure ? " solved as many instances, but too few of the same ones to name a winner"
                                : " tie for fastest");
  }
  if (standings.ranking.size() == 1) {
    return fmt::format("{} solved {}, in a median of {}", leaders.front(), solved, duration_text(*first.median_ns));
  }
  const std::size_t second = standings.ranking[1];
  const SolverFigures& next = standings.figures[second];
  if (next.solved() == first.solved()) return leaders.front() + " is fastest";
  if (next.totals.instances() < first.totals.instances()) {
    return fmt::format("{} was given more instances than {}, and solved {} of {} against {} of {}", leaders.front(),
                       analysis.label_of(second), count_text(first.solved()), count_text(first.totals.instances()),
                       count_text(next.solved()), count_text(next.totals.instances()));
  }
  return fmt::format("{} solved the most, {} against {} for {}", leaders.front(), solved, count_text(next.solved()),
                     analysis.label_of(second));
}

std::string margin_text(const Analysis& analysis, const Margin& margin) {
  const auto [factor, low, high] = ratio_words(margin.speedup);
  return fmt::format("{} as fast as {}{}{}", factor, margin.is_of_runner_up ? "the runner-up, " : "",
                     analysis.label_of(margin.other),
                     low.empty() ? "" : fmt::format(" (95% interval {} to {})", low, high));
}

std::string margins_text(const Analysis& analysis, const Standings& standings) {
  std::string text;
  std::int64_t pairs_named = 0;
  for (const Margin& margin : margins_in(standings, analysis.results.baseline)) {
    const std::string subject = standings.leaders.size() > 1 ? analysis.label_of(standings.leaders.front()) : "it";
    text += (text.empty() ? ": " + subject + " is " : ", and ") + margin_text(analysis, margin);
    const std::int64_t pairs = margin.speedup.pairs;
    if (std::exchange(pairs_named, pairs) == pairs && pairs == standings.instances) continue;
    text += " on " + counted(pairs, "instance") + (pairs < standings.instances ? " that both solved" : "");
  }
  return text;
}

/// A leader's times say nothing of what it spent before its first query.
std::string preparation_text(const Analysis& analysis, const Standings& standings) {
  const auto spent_by = [&](std::size_t solver) { return standings.figures[solver].totals.index_ns.sum; };
  const std::size_t leader = *std::ranges::max_element(standings.leaders, {}, spent_by);
  if (spent_by(leader) == 0) return "";
  std::string text = fmt::format(" The times of {} leave out {}, which took {} in all", analysis.label_of(leader),
                                 analysis.results.solvers[leader].is_persistent ? "its start" : "building its index",
                                 duration_text(spent_by(leader)));
  if (const std::vector<std::size_t> rivals = ranking_without_index(standings); !rivals.empty()) {
    const double rival_ns = standings.figures[rivals.front()].totals.solved.wall_ns.sum;
    text += fmt::format(", {} as long as all of {}'s queries", factor_text(spent_by(leader) / rival_ns),
                        analysis.label_of(rivals.front()));
  }
  return text + ".";
}

/// A speed-up that leaves out unsolved instances says nothing, so those cases come first.
enum class AtDensity { absent, unsolved, unmatched, faster, slower, level };

AtDensity at_density(const Standings& standings, std::size_t solver, std::size_t baseline) {
  const SolverFigures& figures = standings.figures[solver];
  if (figures.totals.attempted() == 0) return AtDensity::absent;
  if (figures.is_partial()) return AtDensity::unsolved;
  if (standings.speedups.of(solver, baseline).size() < figures.solved()) return AtDensity::unmatched;
  const Difference difference = standings.difference(solver, baseline);
  if (difference == Difference::faster) return AtDensity::faster;
  return difference == Difference::slower ? AtDensity::slower : AtDensity::level;
}

std::string exceptions_text(const Analysis& analysis) {
  std::vector<std::string> texts;
  for (const Slice* size : exceptions_in(analysis)) {
    texts.push_back(fmt::format("{} leads on {} at {}", analysis.label_of(size->standings.leaders.front()),
                                workload_text(size->workload()), size_text(size->groups)));
  }
  if (texts.empty()) return "";
  if (texts.size() <= 2) return fmt::format(" But {}.", listed(texts));
  return fmt::format(" But {}, and there are {} more such exceptions.", texts.front(), texts.size() - 1);
}

/// Where no solver is exact, the time is only half of the result. This ranks all of them, also those that failed.
std::string order_of_answers(const Analysis& analysis) {
  const Standings& standings = analysis.whole.standings;
  if (analysis.results.solvers.front().has_exact_rival) return "";
  std::vector<std::size_t> order(analysis.results.solver_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t solver) {
    const SolverFigures& figures = standings.figures[solver];
    return std::pair(-figures.solved(), figures.suboptimality.value_or(std::numeric_limits<double>::max()));
  });
  std::vector<std::string> texts;
  texts.reserve(order.size());
  for (const std::size_t solver : order) {
    const SolverFigures& figures = standings.figures[solver];
    texts.push_back(fmt::format("{} ({} of {}{})", analysis.label_of(solver), count_text(figures.solved()),
                                count_text(figures.totals.instances()),
                                figures.suboptimality ? ", " + suboptimality_text(*figures.suboptimality) : ""));
  }
  return fmt::format(" No solver is exact. By valid answers and then by mean suboptimality, the order is {}.",
                     listed(texts, kMostSolversNamed));
}

Totals totals_of_all(const Analysis& analysis) {
  Totals all;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    all += analysis.whole.standings.figures[solver].totals;
  }
  return all;
}

constexpr double kMostShareWaited = 0.1;

std::string distortion_warning(const Analysis& analysis, const DistortedLead& doubt, const Manifest& manifest) {
  const SolverFacts& ahead = analysis.results.solvers[doubt.ahead];
  const SolverFacts& behind = analysis.results.solvers[doubt.behind];
  return fmt::format(
      "Running {} jobs at once could have changed the ranking for {}: {} is {} as fast as {}{}, but a sample took "
      "{} and {} as long as it did alone. Run again with --jobs 1{}.",
      manifest.jobs, name_of(analysis.results.problem), ahead.label, factor_text(doubt.speedup), behind.label,
      doubt.where == &analysis.whole ? "" : " on " + workload_text(doubt.where->workload()),
      factor_text(*ahead.parallel_over_alone), factor_text(*behind.parallel_over_alone),
      manifest.settings.pin ? "" : ", or try --pin");
}

std::string distortion_note(const Manifest& manifest) {
  if (manifest.distortions.empty()) {
    return fmt::format("{} jobs ran at once, and no sample was timed again alone to see how much that disturbed them.",
                       manifest.jobs);
  }
  const auto [least, most] =
      std::ranges::minmax_element(manifest.distortions, {}, &DistortionRecord::parallel_over_alone);
  return fmt::format("With {} jobs at once, a sample took {}× to {}× as long as it did alone, depending on the solver.",
                     manifest.jobs, rounded(least->parallel_over_alone), rounded(most->parallel_over_alone));
}

/// What the times of each kind of external program hold.
void add_program_notes(const Manifest& manifest, std::vector<std::string>& notes) {
  const auto add = [&](std::string_view protocol, const std::string& words) {
    std::set<std::string> labels;
    for (const SolverRecord& solver : manifest.solvers) {
      if (!solver.command.empty() && solver.protocol == protocol) labels.insert(solver.label);
    }
    constexpr std::size_t kMostNamed = 6;
    if (!labels.empty())
      notes.push_back(fmt::format("The times of {} {}", listed({labels.begin(), labels.end()}, kMostNamed), words));
  };
  const auto cost = [&](const std::string& subject, std::int64_t HostRecord::*field) {
    std::int64_t most_ns = 0;
    for (const HostRecord& host : manifest.hosts) most_ns = std::max(most_ns, host.*field);
    return most_ns == 0 ? "" : fmt::format(" {} takes {} here.", subject, duration_text(most_ns));
  };
  add("", "include starting a process, reading the case and printing the answer; those of built-in solvers do not." +
              cost("A program that does nothing", &HostRecord::empty_program_ns));
  add(name_of(Protocol::persistent),
      "include a round trip through two pipes, reading the query and printing the answer." +
          cost("With a program that answers at once, that", &HostRecord::round_trip_ns));
  add(name_of(Protocol::gppc), "come from the entry's own clock, and cover only its search for the path.");
  add(name_of(Protocol::python), "are those of the function's call alone, by the interpreter's own clock.");
}

}  // namespace

std::string faults_text(const Analysis& analysis, std::size_t solver) {
  const auto is_compile_error = [&](const Example& example) {
    return example.solver == analysis.label_of(solver) && example.reason.starts_with(kDoesNotCompile);
  };
  if (std::ranges::any_of(analysis.results.examples, is_compile_error)) return "does not compile";
  const Totals& totals = analysis.whole.standings.figures[solver].totals;
  std::vector<std::string> faults;
  if (const auto wrong = totals.count(Status::wrong)) faults.push_back("gave " + counted(wrong, "wrong answer"));
  for (const auto& [status, words] :
       {std::pair(Status::crash, "crashed on "), std::pair(Status::timeout, "timed out on "),
        std::pair(Status::memory, "ran out of memory on ")}) {
    if (totals.count(status) > 0) faults.push_back(words + counted(totals.count(status), "instance"));
  }
  return listed(faults);
}

std::string verdict_on(const Analysis& analysis) {
  if (totals_of_all(analysis).attempted() == 0) {
    return "Nothing was measured: every instance is unsupported, and the column reason of runs.csv says why.";
  }
  const std::string failures = failures_of(analysis);
  if (analysis.whole.standings.leaders.empty()) {
    if (const std::string order = order_of_answers(analysis); !order.empty())
      return failures + "There is no winner on time." + order;
    if (std::ranges::any_of(analysis.results.solvers, &SolverFacts::fell_short))
      return failures + "There is no winner: no exact solver solved every instance.";
    const bool some_failed = std::ranges::any_of(analysis.results.solvers, &SolverFacts::disqualified);
    return failures +
           fmt::format("There is no winner: no {}exact solver solved an instance.", some_failed ? "other " : "");
  }
  return failures + lead_on(analysis, analysis.whole) + exceptions_text(analysis) + order_of_answers(analysis);
}

std::string lead_on(const Analysis& analysis, const Slice& slice) {
  const Standings& standings = slice.standings;
  return who_won(analysis, standings) + margins_text(analysis, standings) + "." + preparation_text(analysis, standings);
}

std::string density_story(const Analysis& analysis, std::span<const Slice* const> densities, std::size_t solver,
                          std::size_t baseline) {
  const std::string& other = analysis.label_of(baseline);
  std::map<AtDensity, std::vector<std::string>> where;
  std::vector<std::string> clauses;
  std::optional<AtDensity> last_clear;
  for (const Slice* slice : densities) {
    const AtDensity is = at_density(slice->standings, solver, baseline);
    where[is].push_back(fmt::format("{}", *slice->workload().density));
    if (is != AtDensity::faster && is != AtDensity::slower) continue;
    if (last_clear && last_clear != is) {
      clauses.push_back(fmt::format("{} {} between density {} and {}",
                                    is == AtDensity::faster ? "overtakes" : "falls behind", other,
                                    where[*last_clear].back(), where[is].back()));
    }
    last_clear = is;
  }
  const auto mention = [&](AtDensity kind, const std::string& words) {
    if (where[kind].empty()) return;
    clauses.push_back(
        words + (where[kind].size() == densities.size() ? " at every density" : " at density " + listed(where[kind])));
  };
  if (clauses.empty() && last_clear) mention(*last_clear, last_clear == AtDensity::faster ? "is faster" : "is slower");
  if (!last_clear && !where[AtDensity::level].empty()) clauses.push_back("is not shown to differ from " + other);
  mention(AtDensity::unsolved, "left instances unsolved");
  mention(AtDensity::unmatched, "solved instances that " + other + " did not");
  mention(AtDensity::absent, "did not run");
  return fmt::format("{} {}.", solver_text(analysis.results.solvers[solver]), fmt::join(clauses, ", and "));
}

std::string checks_on(const Analysis& analysis) {
  const Totals all = totals_of_all(analysis);
  std::vector<std::string> checks;
  std::vector<std::string> others;
  const auto mention = [](std::vector<std::string>& list, std::int64_t count, std::string_view words) {
    if (count > 0) list.push_back(fmt::format("{} {}", count_text(count), words));
  };
  for (const CheckCount& check : checks_in(all)) mention(checks, check.answers, check.in_full);
  mention(checks, all.count(Status::wrong), "wrong");
  mention(others, all.count(Status::timeout), "timed out");
  mention(others, all.count(Status::memory), "ran out of memory");
  mention(others, all.count(Status::crash), "crashed");
  mention(others, all.count(Status::unsupported), "unsupported (out of the solver's range, and no failure)");
  return fmt::format("Answers: {}.{}", checks.empty() ? "none" : listed(checks),
                     others.empty() ? "" : " Without an answer: " + listed(others) + ".");
}

std::vector<std::string> machines_of(const Manifest& manifest) {
  std::set<std::string> machines;
  for (const HostRecord& host : manifest.hosts) machines.insert(fmt::format("{} ({})", host.cpu, host.vector_target));
  return {machines.begin(), machines.end()};
}

std::vector<std::string> warnings_on_missing_rows(const Results& results) {
  const Manifest& manifest = results.manifest;
  std::vector<std::string> warnings;
  if (!manifest.finished || results.instances < manifest.instances) {
    warnings.push_back(fmt::format("This run is unfinished: it holds {} of {}. Finish it with --resume.",
                                   count_text(results.instances), counted(manifest.instances, "instance")));
  }
  if (manifest.shard_count > 1) {
    warnings.push_back(fmt::format("This is only shard {}/{}. Join the shards with gridbench merge.",
                                   manifest.shard_index, manifest.shard_count));
  }
  return warnings;
}

std::vector<std::string> warnings_on(const Results& results, const std::vector<Analysis>& analyses) {
  const Manifest& manifest = results.manifest;
  std::vector<std::string> warnings = warnings_on_missing_rows(results);
  if (const auto machines = machines_of(manifest); machines.size() > 1) {
    warnings.push_back(fmt::format(
        "The times come from different CPUs: {}. Each speed-up pairs times from one machine, but medians and growth "
        "mix them. Run all shards on one kind of machine.",
        listed(machines)));
  }
  if (!manifest.other_builds.empty()) {
    warnings.push_back(fmt::format("The times come from {} different builds of gridbench, whose solvers may differ.",
                                   manifest.other_builds.size() + 1));
  }
  if (manifest.build.type != "Release") {
    warnings.push_back(fmt::format(
        "The build type is {}, so the times say little. Build with -DCMAKE_BUILD_TYPE=Release and no sanitizers.",
        manifest.build.type.empty() ? "unknown" : manifest.build.type));
  }
  if (results.waited_ns.sum > kMostShareWaited * results.wall_ns.sum) {
    warnings.push_back(fmt::format(
        "For {:.0f}% of their time the solvers waited for a CPU, which lengthens long solves most. Stop other work on "
        "this machine, or use fewer --jobs.",
        100 * results.waited_ns.sum / std::max(results.wall_ns.sum, 1.0)));
  }
  for (const Analysis& analysis : analyses) {
    for (const SolverFacts& solver : analysis.results.solvers) {
      if (!solver.remembers) continue;
      warnings.push_back(
          fmt::format("The times of {} for {} are those of first solves, since it remembers answers: later solves were "
                      "far quicker.",
                      solver.label, name_of(analysis.results.problem)));
    }
    if (const auto doubt = distorted_lead_in(analysis))
      warnings.push_back(distortion_warning(analysis, *doubt, manifest));
  }
  return warnings;
}

std::vector<std::string> notes_on(const Results& results) {
  std::vector<std::string> notes;
  if (results.problems.empty()) return notes;
  notes.push_back(fmt::format(
      "A speed-up is the geometric mean over the instances that the solver and the baseline both solved; 'pairs' "
      "counts them where that is not all. It is a tie if its interval comes within 2% of 1, or if a busy machine "
      "could explain the lead. By family and size a lead "
      "needs more, since so many comparisons would show some by chance. Median and p95 cover the "
      "solved instances. PAR-2 is the mean time, with an unsolved instance counted as twice the timeout of {} s. "
      "Expanded is the mean of the nodes, as each solver counts them. Growth is in n cells.",
      results.manifest.settings.timeout_seconds));
  if (const std::size_t extensions = results.manifest.extensions.size(); extensions > 0) {
    notes.push_back(fmt::format(
        "The rows come from {} sittings. A solver's speed-up is over the baseline as timed beside it, and solvers of "
        "different sittings are compared through the baseline. Median, p95 and PAR-2 are as measured.",
        extensions + 1));
  }
  add_program_notes(results.manifest, notes);
  if (results.manifest.jobs > 1) notes.push_back(distortion_note(results.manifest));
  return notes;
}

std::vector<std::pair<std::string, std::string>> facts_of(const Manifest& manifest) {
  const SettingsRecord& settings = manifest.settings;
  std::vector<std::pair<std::string, std::string>> facts{
      {"Command", shell_command(manifest.arguments)},
      {"Started", fmt::format("{}, and took {}", manifest.started, duration_text(manifest.elapsed_seconds * 1e9))}};
  if (!manifest.label.empty()) facts.emplace_back("Label", manifest.label);
  if (!manifest.git_commit.empty()) facts.emplace_back("Commit", manifest.git_commit);
  for (const ExtensionRecord& extension : manifest.extensions) {
    facts.emplace_back(
        "Extended", fmt::format("{}{}{}: {}", extension.started, extension.label.empty() ? "" : ", " + extension.label,
                                extension.git_commit.empty() ? "" : ", commit " + extension.git_commit,
                                shell_command(extension.arguments)));
  }
  for (const HostRecord& host : manifest.hosts) {
    facts.emplace_back("Machine", fmt::format("{}, {}, vector target {}, {} ({})", host.cpu, counted(host.cpus, "CPU"),
                                              host.vector_target, host.system, host.name));
  }
  facts.emplace_back("Build", fmt::format("gridbench {}, {}, {}", manifest.build.version, manifest.build.type,
                                          manifest.build.compiler));
  facts.emplace_back("Settings",
                     fmt::format("{}{}, {} a solve, {}, timeout {} s, memory {} MiB", counted(manifest.jobs, "job"),
                                 settings.pin ? " pinned to CPUs" : "", counted(settings.solver_threads, "thread"),
                                 counted(settings.repeat, "repeat"), settings.timeout_seconds, settings.memory_mib));
  for (const InputRecord& input : manifest.inputs) {
    facts.emplace_back("Input",
                       fmt::format("{}, {}, hash {}", input.name, counted(input.instances, "instance"), input.hash));
  }
  for (const SolverRecord& solver : manifest.solvers) {
    if (solver.command.empty()) continue;
    facts.emplace_back("Program", fmt::format("{} for {}: {}", solver.label, name_of(solver.problem), solver.command));
  }
  return facts;
}

}  // namespace gridbench::report
