// The least known cost of reaching each cell, which every search of this folder lowers until it is right.
//
// The labels lie row after row inside a border of walls. A block of them is set up when a search first comes near it,
// so a short query touches little of a large map.
//
// In 32 bits a label counts from the start of the present lap. When no search has a cell of that lap left to expand,
// next_lap() retires its labels, which from then on act as walls, and lowers the others by a lap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "gridbench/solver.hpp"
#include "solvers/parts/scratch_vector.hpp"
#include "solvers/terrain/parts/prices.hpp"

namespace gridbench::terrain {

/// Doubles have no laps.
template <class Label>
struct Marks {
  static constexpr double kSource = 0;
  static constexpr double kUnreached = std::numeric_limits<double>::max();
  static constexpr double kWall = std::numeric_limits<double>::infinity();
  static bool is_open(double label) { return label != kWall; }
};

/// Without a sign, a wall's label is the highest, and a label of at least 1 plus kUnreached is no lower than that.
template <>
struct Marks<Units> {
  static constexpr Units kSource = 1;
  static constexpr Units kUnreached = std::numeric_limits<Units>::max();
  static constexpr Units kWall = std::numeric_limits<Units>::min();
  static constexpr Units kLap = 1 << 30;
  /// The bits that are set in a retired label. The rest stay, which is enough to trace a path.
  static constexpr Units kRetired = -kLap;
  /// If no cell with a lower label waits, the lap's cells and their neighbours have all been expanded.
  static constexpr Units kEndOfLap = kLap + kHighestPrice + 1;
  /// A move from a higher label may not fit, and must be made again in the next lap.
  static constexpr Units kLastSafe = kUnreached - kHighestPrice - 1;
  static bool is_open(Units label) { return label >= 0; }
};

/// A `total` is a label as it would be with no laps.
template <class Label>
class Labels {
 public:
  static constexpr int kBlockRows = 16;
  static constexpr int kBlockCols = 32;

  /// The start or the sources get their labels.
  Labels(const Instance& instance, const Prices<Label>& prices, Context& context);

  const Grid& grid() const { return grid_; }
  const Prices<Label>& prices() const { return prices_; }
  /// They may be walls.
  std::span<const Cell> sources() const;
  /// Null for a field.
  const Cell* goal() const { return goal_; }

  /// Afterwards labels up to kBlockRows away may be read and written, until the next lap.
  void prepare_around(Cell cell) {
    const int block =
        static_cast<unsigned>(cell.row) / kBlockRows * blocks_per_row_ + static_cast<unsigned>(cell.col) / kBlockCols;
    if (states_[block] != State::surrounded) [[unlikely]]
      surround(block);
  }
  Label* at(Cell cell) const { return first_ + cell.row * stride_ + cell.col; }
  std::ptrdiff_t stride() const { return stride_; }

  double total_of(Label label) const { return Prices<Label>::kInUnits ? start_of_lap_ + label : label; }
  /// Infinite for a field, and while the goal is not reached.
  double total_of_goal() const {
    const bool is_reached = goal_ != nullptr && *at(*goal_) < Marks<Label>::kUnreached;
    return is_reached ? total_of(*at(*goal_)) : std::numeric_limits<double>::infinity();
  }

  /// Nothing at or above this total may be expanded before next_lap().
  double end_of_lap() const {
    if constexpr (Prices<Label>::kInUnits) return total_of(Marks<Label>::kEndOfLap);
    return std::numeric_limits<double>::infinity();
  }
  void next_lap();

  /// Once every cell is expanded that may lie on a cheapest way to the goal, or else every cell.
  Answer take_answer();

 private:
  enum class State : std::uint8_t {
    unset,
    resting,     ///< It has no label of this lap or a later one.
    in_use,      ///< It is in `blocks_in_use_`.
    surrounded,  ///< And so are its neighbours.
  };

  Cell corner_of(int block) const {
    return {block / blocks_per_row_ * kBlockRows, block % blocks_per_row_ * kBlockCols};
  }
  void surround(int block);
  void set_up(int block);
  Answer trace_path();
  Answer take_field();

  const Instance& instance_;
  const Grid& grid_;
  const Prices<Label> prices_;
  const Cell* goal_;
  std::ptrdiff_t stride_;
  int blocks_per_row_;
  std::span<State> states_;
  ScratchVector<int> blocks_in_use_;
  /// The answer, as far as its labels are retired. Labels that are doubles live in it.
  std::vector<double> field_;
  Label* first_;
  double start_of_lap_ = -Marks<Label>::kSource;
};

extern template class Labels<Units>;
extern template class Labels<double>;

/// Empty, with room for `count` costs.
std::vector<double> field_with_room(std::size_t count);

}  // namespace gridbench::terrain
