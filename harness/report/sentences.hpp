// What a report says in sentences: what the figures mean, how the run was made, and what should make a reader careful.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>
#include "harness/analysis/standings.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

/// "gave 2 wrong answers and timed out on 1 instance". Empty for a solver that solved all it attempted.
std::string faults_text(const Analysis& analysis, std::size_t solver);

/// Who failed, who won and by how much, and who won elsewhere.
std::string verdict_on(const Analysis& analysis);

/// Who won on the whole or on a family, and by how much. It must have leaders.
std::string lead_on(const Analysis& analysis, const Slice& slice);

/// Where the solver passes from clearly slower than `baseline` to clearly faster or back, and where nothing is known.
/// `densities` are one family at one size, by rising density.
std::string density_story(const Analysis& analysis, std::span<const Slice* const> densities, std::size_t solver,
                          std::size_t baseline);

/// How well the answers are established, and what was left unsolved.
std::string checks_on(const Analysis& analysis);

/// Each says what to do about it.
std::vector<std::string> warnings_on(const Results& results, const std::vector<Analysis>& analyses);
/// Those of them that bear on verdicts too, and not only on times.
std::vector<std::string> warnings_on_missing_rows(const Results& results);

/// What a reader needs to interpret the figures.
std::vector<std::string> notes_on(const Results& results);

/// Names and values: the command, the machines, the build, the settings and the inputs.
std::vector<std::pair<std::string, std::string>> facts_of(const Manifest& manifest);

/// The distinct kinds of machine, as "CPU (vector target)".
std::vector<std::string> machines_of(const Manifest& manifest);

}  // namespace gridbench::report
