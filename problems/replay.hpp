// Plays an answer's moves on the grid, one cell at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench {

/// What is wrong with the answer's moves, in words; empty if they do the job.
/// This does not say that they are the fewest, nor that an answer of "no way" is true.
std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer);

/// `escape`: the free cells inside the outer ring, row by row.
std::vector<Cell> starting_positions(const Grid& board);

/// `escape`: the distinct places of those still inside after one command, which is E, N, S or W.
std::vector<Cell> positions_after(const Grid& board, const std::vector<Cell>& positions, char command);

}  // namespace gridbench
