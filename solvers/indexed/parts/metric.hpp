// What moves cost, and the plain way between two cells that an open grid would offer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "gridbench/problem.hpp"
#include "solvers/octile/parts/plain_way.hpp"

namespace gridbench::indexed {

using octile::Cost;
using octile::PlainWay;
using octile::Run;
using octile::Step;

/// More than any path costs. Three of them add up without overflow.
inline constexpr Cost kUnreached = Cost{1} << 61;

/// A Cell in half the room.
struct Spot {
  static constexpr int kMaxSide = 65535;

  std::uint16_t row = 0;
  std::uint16_t col = 0;

  static Spot of(Cell cell) { return {static_cast<std::uint16_t>(cell.row), static_cast<std::uint16_t>(cell.col)}; }
  Cell cell() const { return {row, col}; }
};

class Metric {
 public:
  explicit Metric(Problem problem)
      : diagonals_(problem == Problem::octile),
        straight_(diagonals_ ? octile::kStraight : 1),
        slant_(diagonals_ ? octile::kDiagonal - straight_ : 1) {}

  bool has_diagonals() const { return diagonals_; }

  /// `move` is a place in octile::kSteps, which begins with D, L, R and U.
  Cost cost_of(int move) const { return move < octile::kFirstDiagonal ? straight_ : straight_ + slant_; }
  char letter(Step step) const { return diagonals_ ? step.digit() : " U L R D "[4 + 3 * step.rows + step.cols]; }

  /// The cost of the plain way, and so a lower bound on any.
  Cost estimate(Cell from, Cell to) const {
    const Cost rows = std::abs(from.row - to.row);
    const Cost cols = std::abs(from.col - to.col);
    // With both the larger and the smaller in it, the compiler would branch.
    return (straight_ - slant_) * std::max(rows, cols) + slant_ * (rows + cols);
  }

  /// Without diagonal moves, its runs are the first two of down, across and up.
  PlainWay plain_way(Cell from, Cell to) const {
    if (diagonals_) return PlainWay::between(from, to);
    const Step step = octile::step_towards(from, to);
    const Run vertical{{step.rows, 0}, std::abs(from.row - to.row)};
    const Run across{{0, step.cols}, std::abs(from.col - to.col)};
    return step.rows > 0 ? PlainWay{vertical, across} : PlainWay{across, vertical};
  }

  /// Writes the way's letters, and returns their end.
  char* write(const PlainWay& way, char* out) const {
    return std::fill_n(std::fill_n(out, way.first.count, letter(way.first.step)), way.second.count,
                       letter(way.second.step));
  }

  std::string moves_of(const PlainWay& way) const {
    std::string moves(way.length(), ' ');
    write(way, moves.data());
    return moves;
  }

 private:
  bool diagonals_;
  Cost straight_;
  Cost slant_;  ///< What one row and one column cost together, beyond a straight move.
};

}  // namespace gridbench::indexed
