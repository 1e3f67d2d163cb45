// The step of a search that takes one cell at a time.
#pragma once

#include "solvers/terrain/parts/labels.hpp"

namespace gridbench::terrain {

/// A cell in a queue. It is stale if its label has been lowered since.
struct Waiting {
  double total;
  Cell cell;
  friend bool operator<(const Waiting& one, const Waiting& other) { return one.total < other.total; }
};

/// Lowers the labels round a cell. It copies what it needs, so that stores to labels make it read nothing again.
template <class Label, int Moves>
class Expander {
 public:
  explicit Expander(Labels<Label>& labels)
      : labels_(labels),
        prices_(labels.prices()),
        stride_(labels.stride()),
        costs_(labels.grid().has_values() ? labels.grid().values().data() : &kPlainCost),
        costs_per_col_(labels.grid().has_values() ? 1 : 0),
        costs_per_row_(costs_per_col_ * labels.grid().cols()) {}

  /// Calls `lowered(neighbour, label)` for each.
  template <class Lowered>
  [[gnu::always_inline]] void expand(Cell cell, const Lowered& lowered) const {
    using Real = typename Prices<Label>::Real;
    labels_.prepare_around(cell);
    Label* const here = labels_.at(cell);
    const Label label = *here;
    const double* const costs = costs_ + cell.row * costs_per_row_ + cell.col * costs_per_col_;
    const auto cost_at = [&](int down, int right) {
      return static_cast<Real>(costs[down * costs_per_row_ + right * costs_per_col_]);
    };
    const Real own_cost = cost_at(0, 0);
    const auto try_move = [&](int down, int right) __attribute__((always_inline)) {
      Label& known = here[down * stride_ + right];
      if (known <= label || (!Prices<Label>::kInUnits && !Marks<Label>::is_open(known))) return;
      Label offered = label;
      if (down == 0 || right == 0) {
        offered += prices_.straight(own_cost, cost_at(down, right));
      } else {
        const int open_sides =
            int{Marks<Label>::is_open(here[down * stride_])} + int{Marks<Label>::is_open(here[right])};
        if (open_sides + prices_.rules.cut < 2) return;
        offered +=
            prices_.diagonal(own_cost, cost_at(down, right), [&] { return cost_at(down, 0) + cost_at(0, right); });
      }
      if (offered >= known) return;
      known = offered;
      lowered(Cell{cell.row + down, cell.col + right}, offered);
    };
    try_move(-1, 0);
    try_move(0, -1);
    try_move(0, 1);
    try_move(1, 0);
    if constexpr (Moves == 8) {
      try_move(-1, -1);
      try_move(-1, 1);
      try_move(1, -1);
      try_move(1, 1);
    }
  }

 private:
  static constexpr double kPlainCost = 1;

  Labels<Label>& labels_;
  const Prices<Label> prices_;
  const std::ptrdiff_t stride_;
  const double* const costs_;
  const std::ptrdiff_t costs_per_col_;
  const std::ptrdiff_t costs_per_row_;
};

}  // namespace gridbench::terrain
