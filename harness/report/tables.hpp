// The tables of a report. One that applies to no solver has no rows.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>
#include "harness/analysis/standings.hpp"
#include "harness/analysis/verdicts.hpp"
#include "harness/report/metrics.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

/// How many times as fast as `baseline` the solver is, with the interval.
Entry speedup_entry(const Standings& standings, std::size_t solver, std::size_t baseline);
/// On how many instances, if that is not all.
Entry pairs_entry(const Standings& standings, std::size_t solver, std::size_t baseline);
inline constexpr const char* kSpeedupHeading = "speed-up [95%]";
/// The metrics in a table of solvers, beside those two.
inline constexpr std::array<std::string_view, 6> kSolverColumns{"solved", "time", "p95", "par2", "expanded", "growth"};

/// The ranking, then the other solvers that ran.
std::vector<std::size_t> solvers_in_order(const Analysis& analysis, const Standings& standings);

/// A line for each solver, the best first, and one for the virtual best.
Table solver_table(const Analysis& analysis);

/// The winner for each workload and size, or for each workload if that takes more than `most_rows`.
Table winner_table(const Analysis& analysis, std::size_t most_rows);

/// How its instances ended, how well its answers are established, and its memory.
Table outcome_table(const Analysis& analysis, const Slice& slice);

/// How good an inexact solver's answers are.
Table quality_table(const Analysis& analysis, const Slice& slice);

/// The means of the nodes expanded and of the counters. No rows unless there is a counter.
Table counter_table(const Analysis& analysis, const Slice& slice);

/// What an index costs on each map, or family and size, and from how many queries it pays there. A second table has the
/// starts of persistent programs. A solver's row is against the best solver without an index. With `fallbacks`, rows
/// against so many of the next best follow it, and then one against none.
std::vector<Table> index_tables(const Analysis& analysis, const Slice& slice, std::size_t most_rows,
                                std::size_t fallbacks = 0);

/// Time, nodes expanded and suboptimality, with a column for each of at most `most_bands` bands of buckets.
std::vector<Table> bucket_tables(const Analysis& analysis, std::size_t most_bands);

/// Each test has a column of its own if there are at most `most_columns`, and otherwise a letter.
Table verdict_table(const Verdicts& verdicts, std::size_t most_columns);

/// How the program fared on the tests as a whole: "ok", or "wrong on 3.in".
std::string verdict_text(const Verdicts& verdicts, const ProgramVerdicts& program);
/// "ok", "wrong" or "compile error"; empty if it did not run.
std::string verdict_word(const ProgramVerdicts& program, std::optional<Status> status);
/// A dot for "ok", and otherwise a capital.
char verdict_letter(const ProgramVerdicts& program, std::optional<Status> status);

std::string verdicts_csv(const Verdicts& verdicts);

}  // namespace gridbench::report
