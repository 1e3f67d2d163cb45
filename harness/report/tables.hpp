// The tables of a report. One that applies to no solver has no rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "harness/analysis/standings.hpp"
#include "harness/analysis/verdicts.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

using Entry = Table::Entry;
using Entries = std::vector<Entry>;

Entry figure_entry(std::optional<double> value, std::string (*text_of)(double));
/// Empty for 0, so that what did happen stands out.
Entry count_entry(std::int64_t value);
/// "3/4".
Entry share_entry(std::int64_t part, std::int64_t whole);
Entry solver_entry(const Analysis& analysis, std::size_t solver);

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

/// What an index costs, and from how many queries it pays.
Table index_table(const Analysis& analysis, const Slice& slice);

/// Time, nodes expanded and suboptimality, with a column for each of at most `most_bands` bands of buckets.
std::vector<Table> bucket_tables(const Analysis& analysis, std::size_t most_bands);

/// One of the above for each of `families`, as one table with their names in its first column.
Table table_by_family(const Analysis& analysis, std::span<const Slice> families,
                      Table (*table_of)(const Analysis&, const Slice&));

/// Each test has a column of its own if there are at most `most_columns`, and otherwise a letter.
Table verdict_table(const analysis::Verdicts& verdicts, std::size_t most_columns);

std::string verdicts_csv(const analysis::Verdicts& verdicts);

}  // namespace gridbench::report
