// Each problem's name, moves and allowed sizes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridbench/problem.hpp"

namespace gridbench {

inline constexpr std::array kProblems{Problem::route, Problem::distance, Problem::escape};
inline constexpr std::array<std::string_view, kProblems.size()> kProblemNames{"route", "distance", "escape"};
inline constexpr int kMaxEscapeSide = 128;

inline std::string_view name_of(Problem problem) { return kProblemNames.at(static_cast<std::size_t>(problem)); }
/// Throws BadInput for an unknown name.
Problem problem_named(std::string_view name);

struct Move {
  char letter;
  std::string_view name;
  int down;
  int right;

  Cell from(Cell cell) const { return {cell.row + down, cell.col + right}; }
};

/// Both in the order that breaks ties, which is also the order of their letters.
inline constexpr std::array<Move, 4> kMazeMoves{
    {{'D', "down", 1, 0}, {'L', "left", 0, -1}, {'R', "right", 0, 1}, {'U', "up", -1, 0}}};
inline constexpr std::array<Move, 4> kEscapeMoves{
    {{'E', "east", 0, 1}, {'N', "north", -1, 0}, {'S', "south", 1, 0}, {'W', "west", 0, -1}}};

/// Null if the problem has no move with that letter.
const Move* move_lettered(Problem problem, char letter);

inline bool on_outer_ring(const Grid& grid, Cell cell) {
  return cell.row == 0 || cell.col == 0 || cell.row == grid.rows() - 1 || cell.col == grid.cols() - 1;
}

/// Why the problem does not allow that size, if it does not.
std::optional<std::string> size_objection(Problem problem, std::int64_t rows, std::int64_t cols);
/// Throws that objection as BadInput.
void check_size(Problem problem, std::int64_t rows, std::int64_t cols);

/// Whether the judge's format can express the instance: it has no place for a start or a goal.
bool fits_judge_format(const Instance& instance);

}  // namespace gridbench
