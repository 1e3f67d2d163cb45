#include "solvers/terrain/parts/labels.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

#include "solvers/terrain/parts/label_rows.hpp"

namespace gridbench::terrain {
namespace {

constexpr double kNotReached = std::numeric_limits<double>::infinity();

/// With at least one wall after each row. Rows a multiple of 1024 bytes apart would crowd into a few sets of the cache.
std::ptrdiff_t stride_for(int cols) {
  const std::ptrdiff_t stride = (cols + 4) / 4 * 4;
  return stride > 240 && (stride + 8) % 256 <= 16 ? stride + 20 : stride;
}

/// The labels of four cells, for each pattern of their bits.
template <class Label>
constexpr auto kFirstLabels = [] {
  std::array<std::array<Label, 4>, 16> labels{};
  for (int bits = 0; bits < 16; ++bits) {
    for (int col = 0; col < 4; ++col)
      labels[bits][col] = (bits >> col & 1) != 0 ? Marks<Label>::kUnreached : Marks<Label>::kWall;
  }
  return labels;
}();

/// Whether a move of that price from a cell with the label `from` is the end of a cheapest way to one with `to`.
bool explains(Units from, Units price, Units to) {
  using Mark = Marks<Units>;
  const auto difference = static_cast<std::uint32_t>(from) + price - to;
  return from != Mark::kUnreached && difference % Mark::kLap == 0;
}
/// A negative label marks a cell that the trace has been to.
bool explains(double from, double price, double to) { return !std::signbit(from) && from + price <= std::abs(to); }

}  // namespace

std::vector<double> field_with_room(std::size_t count) {
  constexpr std::uintptr_t kHugePage = 2 << 20;
  std::vector<double> field;
  field.reserve(count);
  // Mapping a large field by small pages takes about as long as working it out.
  const std::size_t bytes = count * sizeof(double);
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(field.data()) % kHugePage;
  if (bytes >= 2 * kHugePage) madvise(reinterpret_cast<char*>(field.data()) + skipped, bytes - skipped, MADV_HUGEPAGE);
  return field;
}

template <class Label>
Labels<Label>::Labels(const Instance& instance, const Prices<Label>& prices, Context& context)
    : instance_(instance),
      grid_(*instance.grid),
      prices_(prices),
      goal_(instance.problem == Problem::field ? nullptr : &instance.goal),
      stride_(stride_for(grid_.cols())),
      blocks_per_row_((grid_.cols() - 1) / kBlockCols + 1),
      states_(context.scratch<State>(((grid_.rows() - 1) / kBlockRows + 1) * blocks_per_row_)),
      blocks_in_use_(64, context) {
  std::ranges::fill(states_, State::unset);
  const std::size_t count = (grid_.rows() + 2) * stride_ + 1;
  Label* storage = nullptr;
  if (goal_ == nullptr) field_ = field_with_room(Prices<Label>::kInUnits ? grid_.cell_count() : count);
  if constexpr (!Prices<Label>::kInUnits) {
    if (goal_ == nullptr) field_.resize(count);
    storage = field_.empty() ? nullptr : field_.data();
  }
  first_ = (storage != nullptr ? storage : context.scratch<Label>(count).data()) + stride_ + 1;

  if (goal_ != nullptr) prepare_around(*goal_);
  for (const Cell source : sources()) {
    if (!grid_.is_free(source)) continue;
    prepare_around(source);
    *at(source) = Marks<Label>::kSource;
  }
}

template <class Label>
std::span<const Cell> Labels<Label>::sources() const {
  return goal_ == nullptr ? std::span(instance_.sources) : std::span(&instance_.start, 1);
}

template <class Label>
void Labels<Label>::surround(int block) {
  const int row = block / blocks_per_row_;
  const int col = block % blocks_per_row_;
  const int last_row = (grid_.rows() - 1) / kBlockRows;
  for (int near_row = std::max(row - 1, 0); near_row <= std::min(row + 1, last_row); ++near_row) {
    for (int near_col = std::max(col - 1, 0); near_col <= std::min(col + 1, blocks_per_row_ - 1); ++near_col) {
      const int near = near_row * blocks_per_row_ + near_col;
      if (states_[near] >= State::in_use) continue;
      if (states_[near] == State::unset) set_up(near);
      states_[near] = State::in_use;
      blocks_in_use_.push(near);
    }
  }
  states_[block] = State::surrounded;
}

template <class Label>
void Labels<Label>::set_up(int block) {
  const auto [top, left] = corner_of(block);
  const int rows = grid_.rows();
  const int width = std::min(kBlockCols, grid_.cols() - left);
  const bool is_rightmost = left + width == grid_.cols();
  const int end = top + kBlockRows < rows ? top + kBlockRows : rows + 1;
  for (int row = top == 0 ? -1 : top; row < end; ++row) {
    const std::uint64_t bits = row < 0 || row == rows ? 0 : grid_.free_bits(row)[left / 64] >> left % 64;
    Label* const labels = at({row, left});
    const auto write_four = [&](int col) {
      std::memcpy(labels + col, &kFirstLabels<Label>[bits >> col & 15], 4 * sizeof(Label));
    };
    if (width == kBlockCols) {
      for (int col = 0; col < kBlockCols; col += 4) write_four(col);
    } else {
      for (int col = 0; col < width; col += 4) write_four(col);
    }
    if (left == 0) labels[-1] = Marks<Label>::kWall;
    if (is_rightmost) labels[width] = Marks<Label>::kWall;
  }
}

template <class Label>
void Labels<Label>::next_lap() {
  if constexpr (Prices<Label>::kInUnits) {
    if (goal_ == nullptr) field_.resize(grid_.cell_count(), kNotReached);
    const std::span<const int> blocks(blocks_in_use_.begin(), blocks_in_use_.end());
    blocks_in_use_.clear();
    for (const int block : blocks) {
      const Cell corner = corner_of(block);
      const LabelRows rows{at(corner), stride_, std::min(kBlockRows, grid_.rows() - corner.row),
                           std::min(kBlockCols, grid_.cols() - corner.col)};
      if (goal_ == nullptr) {
        write_costs(rows, start_of_lap_, prices_.units_per_cost,
                    &field_[std::ptrdiff_t{corner.row} * grid_.cols() + corner.col], grid_.cols());
      }
      const bool has_labels_left = retire_lap(rows);
      states_[block] = has_labels_left ? State::in_use : State::resting;
      blocks_in_use_.push_if(has_labels_left, block);
    }
    start_of_lap_ += Marks<Label>::kLap;
  }
}

template <class Label>
Answer Labels<Label>::take_answer() {
  return goal_ == nullptr ? take_field() : trace_path();
}

template <class Label>
Answer Labels<Label>::take_field() {
  const std::ptrdiff_t cols = grid_.cols();
  for (int row = 0; row < grid_.rows(); ++row) {
    // Growing the field a row at a time writes to its memory only once.
    if (std::ssize(field_) < (row + 1) * cols) field_.resize((row + 1) * cols, kNotReached);
    double* const costs = &field_[row * cols];
    const State* const states = &states_[row / kBlockRows * blocks_per_row_];
    for (int block = 0; block < blocks_per_row_;) {
      const int left = block * kBlockCols;
      const bool is_in_use = states[block] >= State::in_use;
      while (block < blocks_per_row_ && (states[block] >= State::in_use) == is_in_use) ++block;
      const int width = std::min(block * kBlockCols, grid_.cols()) - left;
      Label* const labels = at({row, left});
      if constexpr (Prices<Label>::kInUnits) {
        if (is_in_use)
          write_costs({labels, stride_, 1, width}, start_of_lap_, prices_.units_per_cost, costs + left, cols);
      } else if (is_in_use) {
        for (int col = 0; col < width; ++col)
          costs[left + col] = labels[col] == Marks<Label>::kUnreached ? kNotReached : labels[col];
      } else {
        std::fill_n(costs + left, width, kNotReached);
      }
    }
  }
  field_.resize(grid_.cell_count());
  return Answer::of_field(std::move(field_));
}

/// Back from the goal. In doubles a cheap move can vanish in a large sum, so that neighbours explain each other and a
/// step leads nowhere. So the trace marks where it has been, and can take a step back.
template <class Label>
Answer Labels<Label>::trace_path() {
  using Real = typename Prices<Label>::Real;
  if (*at(*goal_) == Marks<Label>::kUnreached) return Answer::no_way();
  const auto cost_at = [&](Cell cell) { return static_cast<Real>(grid_.value(cell)); };
  const auto before = [](Cell cell, char digit) {
    return Cell{cell.row + (digit - '1') / 3 - 1, cell.col + 1 - (digit - '1') % 3};
  };
  const std::string_view moves = std::string_view("26843179").substr(0, prices_.rules.moves);

  std::string digits;
  for (Cell to = *goal_; to != instance_.start;) {
    Label& label = *at(to);
    if constexpr (!Prices<Label>::kInUnits) label = -std::abs(label);
    const auto last_move = std::ranges::find_if(moves, [&](char digit) {
      const Cell from = before(to, digit);
      if (!grid_.is_free(from)) return false;
      if (digit % 2 == 0) return explains(*at(from), prices_.straight(cost_at(from), cost_at(to)), label);
      const Cell one{from.row, to.col};
      const Cell other{to.row, from.col};
      if (int{!grid_.is_free(one)} + int{!grid_.is_free(other)} > prices_.rules.cut) return false;
      const auto beside = [&] { return cost_at(one) + cost_at(other); };
      return explains(*at(from), prices_.diagonal(cost_at(from), cost_at(to), beside), label);
    });
    if (last_move != moves.end()) {
      digits.push_back(*last_move);
      to = before(to, *last_move);
    } else {
      to = before(to, static_cast<char>('1' + '9' - digits.at(digits.size() - 1)));
      digits.pop_back();
    }
  }
  std::ranges::reverse(digits);
  return Answer::of_moves(std::move(digits));
}

template class Labels<Units>;
template class Labels<double>;

}  // namespace gridbench::terrain
