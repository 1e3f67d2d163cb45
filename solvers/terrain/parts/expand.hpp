// The step of a search that takes one cell at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solvers/terrain/parts/labels.hpp"

namespace gridbench::terrain {

/// A cell in a queue. It is stale if its label has been lowered since.
struct Waiting {
  double total;
  Cell cell;
  friend bool operator<(const Waiting& one, const Waiting& other) { return one.total < other.total; }
};

template <class Label>
struct alignas(16) Lowered {
  Label label;
  Cell cell;
};

/// Lowers the labels round a cell. No predictor can guess which will fall, so it takes no branch on that.
/// It copies what it needs, so that stores to labels make it read nothing again.
template <class Label, int Moves>
class Expander {
 public:
  explicit Expander(Labels<Label>& labels)
      : labels_(labels),
        prices_(labels.prices()),
        stride_(labels.stride()),
        last_{labels.grid().rows() - 1, labels.grid().cols() - 1},
        costs_(labels.grid().has_values() ? labels.grid().values().data() : &kPlainCost),
        costs_per_col_(labels.grid().has_values() ? 1 : 0),
        costs_per_row_(costs_per_col_ * labels.grid().cols()) {}

  /// Lists them from `list` on, which has room for `Moves`. Returns the end of the list.
  [[gnu::always_inline]] Lowered<Label>* expand(Cell cell, Lowered<Label>* list) const {
    using Real = typename Prices<Label>::Real;
    using Mark = Marks<Label>;
    labels_.prepare_around(cell);
    Label* const here = labels_.at(cell);
    const Label label = *here;
    const double* const costs = costs_ + cell.row * costs_per_row_ + cell.col * costs_per_col_;
    // A place off the grid is a wall, so any cost will do for it.
    const std::ptrdiff_t row_steps[] = {cell.row > 0 ? -costs_per_row_ : 0, 0,
                                        cell.row < last_.row ? costs_per_row_ : 0};
    const std::ptrdiff_t col_steps[] = {cell.col > 0 ? -costs_per_col_ : 0, 0,
                                        cell.col < last_.col ? costs_per_col_ : 0};
    const auto cost_at = [&](int down, int right) {
      return static_cast<Real>(costs[row_steps[down + 1] + col_steps[right + 1]]);
    };
    const auto offer = [&](int down, int right, Label price, bool is_allowed) __attribute__((always_inline)) {
      Label& known = here[down * stride_ + right];
      const Label offered = label + price;
      // Doubles with no sign have the order of their bits. In units a wall is below every offer.
      const std::int64_t change = bits_of(offered) - bits_of(known);
      const std::int64_t falls =
          change >> 63 & -(int{is_allowed} & int{Prices<Label>::kInUnits || Mark::is_open(known)});
      known = std::bit_cast<Label>(static_cast<Bits>(bits_of(known) + (change & falls)));
      *list = {offered, {cell.row + down, cell.col + right}};
      list -= falls;
    };
    const auto go_straight = [&](int down, int right) __attribute__((always_inline)) {
      offer(down, right, prices_.straight(cost_at(0, 0), cost_at(down, right)), true);
    };
    const auto go_across = [&](int down, int right) __attribute__((always_inline)) {
      const auto beside = [&] { return cost_at(down, 0) + cost_at(0, right); };
      const int open_sides = int{Mark::is_open(here[down * stride_])} + int{Mark::is_open(here[right])};
      offer(down, right, prices_.diagonal(cost_at(0, 0), cost_at(down, right), beside),
            open_sides + prices_.rules.cut >= 2);
    };
    if constexpr (Moves == 8) go_across(-1, -1), go_across(-1, 1), go_across(1, -1), go_across(1, 1);
    go_straight(-1, 0), go_straight(0, -1), go_straight(0, 1), go_straight(1, 0);
    return list;
  }

  /// For a cell that will be expanded before long.
  [[gnu::always_inline]] void fetch_around(Cell cell) const {
    for (const int row : {std::max(cell.row - 1, 0), std::min(cell.row + 1, last_.row)}) {
      __builtin_prefetch(costs_ + row * costs_per_row_ + cell.col * costs_per_col_);
      __builtin_prefetch(labels_.at({row, cell.col}));
    }
  }

 private:
  using Bits = std::conditional_t<Prices<Label>::kInUnits, Units, std::int64_t>;
  static constexpr double kPlainCost = 1;

  static std::int64_t bits_of(Label label) { return std::bit_cast<Bits>(label); }

  Labels<Label>& labels_;
  const Prices<Label> prices_;
  const std::ptrdiff_t stride_;
  const Cell last_;
  const double* const costs_;
  const std::ptrdiff_t costs_per_col_;
  const std::ptrdiff_t costs_per_row_;
};

}  // namespace gridbench::terrain
