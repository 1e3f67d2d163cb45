// Each lane of a vector works on a window of its own. A cell's neighbours are then in the same lane of other vectors,
// so a plain raster scan needs no shuffles, and carries a label across the whole window at once.
//
// A sweep goes down or up the rows. It lowers each row from the one before, and then along itself in both directions,
// so it follows any path that does not turn back. Sweeps alternate until one changes nothing.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/terrain/parts/window_kernel.cpp"
#include "solvers/terrain/parts/window_kernel.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "solvers/parts/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::terrain::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

/// Wider vectors would need more windows than a frontier has to offer, and more room than the first cache has.
constexpr int lanes_for_windows(std::size_t label_bytes) {
  return HWY_TARGET == HWY_SCALAR ? 1 : (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 ? 32 : 16) / label_bytes;
}
int window_lanes(std::size_t label_bytes) { return lanes_for_windows(label_bytes); }

template <class Label>
class WindowKernel {
 public:
  void lower(const Labels<Label>& labels, WindowBatch<Label>& batch) {
    const Prices<Label>& prices = labels.prices();
    const bool has_diagonals = prices.rules.moves == 8;
    const bool has_walls = load(labels, batch);
    const int unreached_before = sample_unreached(batch.count);
    keep_ring();
    plan_fetches(labels, batch);
    if (prices.rules.charge != MoveRules::Charge::entered) {
      price_edges(prices);
      batch.rows_lowered = has_diagonals ? settle<true, Pricing::edges>() : settle<false, Pricing::edges>();
    } else if (has_diagonals && has_walls && prices.rules.cut < 2) {
      find_corners(prices.rules.cut);
      batch.rows_lowered = settle<true, Pricing::cells_and_corners>();
    } else {
      batch.rows_lowered = has_diagonals ? settle<true, Pricing::cells>() : settle<false, Pricing::cells>();
    }
    batch.cells_reached = unreached_before - sample_unreached(batch.count);
    report_ring(batch);
    store(labels, batch);
  }

 private:
  static constexpr bool kInUnits = Prices<Label>::kInUnits;
  static constexpr int kLanes = lanes_for_windows(sizeof(Label));
  /// The lanes in 128 bits.
  static constexpr int kGroup = std::min<int>(kLanes, 16 / sizeof(Label));
  static constexpr int kSide = kWindowSide;
  static constexpr int kLast = kSide - 1;
  static constexpr int kCells = kSide * kSide;
  static constexpr int kRowsPerFetch = 4;
  static constexpr double kPlainRow[kSide] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

  using Lane = std::conditional_t<kInUnits, std::uint32_t, double>;
  using Real = typename Prices<Label>::Real;
  using Tag = hn::CappedTag<Lane, kLanes>;
  using LabelTag = hn::Rebind<Label, Tag>;
  using RealTag = hn::Rebind<Real, Tag>;
  using Vector = hn::Vec<Tag>;
  using Reals = hn::Vec<RealTag>;
  using Mark = Marks<Label>;

  /// One cell of every window.
  struct alignas(kLanes * sizeof(Lane)) Slot {
    Lane lanes[kLanes];
  };
  /// The spare slots keep the same cell of two planes from one set of the cache.
  using Plane = Slot[kCells + 3];

  enum class Pricing {
    cells,              ///< A move pays `straight_` or `diagonal_` of the cell that it enters.
    cells_and_corners,  ///< Likewise, but `corner_` can bar the diagonals of the square below and right of a cell.
    edges,              ///< Both ways cost the same: to the right, `straight_`; down, `vertical_`; and across that
                        ///< square, `diagonal_` from its top left and `corner_` from its top right.
  };

  static HWY_INLINE Vector get(const Slot& slot) { return hn::Load(Tag(), slot.lanes); }
  static HWY_INLINE void put(Vector vector, Slot& slot) { hn::Store(vector, Tag(), slot.lanes); }
  static HWY_INLINE Vector all(Label label) { return hn::Set(Tag(), static_cast<Lane>(label)); }
  HWY_INLINE Reals cost_at(int cell) const { return hn::BitCast(RealTag(), get(costs_[cell])); }

  /// As Prices::rounded(). An infinite cost gives a price that lowers no label.
  static HWY_INLINE Vector price_of(Reals sum, Real factor) {
    const Reals price = hn::Mul(sum, hn::Set(RealTag(), factor));
    if constexpr (kInUnits) {
      return hn::BitCast(Tag(), hn::NearestInt(price));
    } else {
      return price;
    }
  }

  // Between the grid and the planes.

#if HWY_TARGET == HWY_SCALAR
  template <class Give, class Take>
  static HWY_INLINE void transposed(const Give& give, const Take& take) {
    take(0, give(0));
  }
  template <class Value>
  static HWY_INLINE Vector read_groups(Value* const* windows, std::ptrdiff_t offset) {
    using Read = std::conditional_t<std::is_floating_point_v<Value>, Real, Label>;
    return hn::BitCast(Tag(), hn::Set(hn::Rebind<Read, Tag>(), static_cast<Read>(windows[0][offset])));
  }
  static HWY_INLINE void write_groups(hn::Vec<LabelTag> labels, Label* const* windows, std::ptrdiff_t offset) {
    windows[0][offset] = hn::GetLane(labels);
  }
#else
  static HWY_INLINE void interleave(Vector& one, Vector& other) {
    const Vector lower = hn::InterleaveLower(Tag(), one, other);
    other = hn::InterleaveUpper(Tag(), one, other);
    one = lower;
  }

  /// Takes kGroup vectors from `give(index)`, transposes each 128 bits of them, and calls `take(index, vector)`.
  template <class Give, class Take>
  static HWY_INLINE void transposed(const Give& give, const Take& take) {
    Vector one = give(0), two = give(1);
    if constexpr (kGroup == 2) {
      interleave(one, two);
      take(0, one), take(1, two);
    } else {
      Vector three = give(2), four = give(3);
      interleave(one, three), interleave(two, four), interleave(one, two), interleave(three, four);
      take(0, one), take(1, two), take(2, three), take(3, four);
    }
  }

  /// kGroup labels, or as many costs as Reals.
  template <class Value>
  static HWY_INLINE auto read_group(const Value* values) {
    const hn::CappedTag<Lane, kGroup> group;
    if constexpr (sizeof(Value) == sizeof(Lane)) {
      return hn::BitCast(group, hn::LoadU(hn::CappedTag<Value, kGroup>(), values));
    } else if constexpr (kLanes > kGroup) {
      return hn::BitCast(group, hn::DemoteTo(hn::CappedTag<float, 4>(), hn::LoadU(hn::CappedTag<double, 4>(), values)));
    } else {
      const hn::CappedTag<double, 2> wide;
      const hn::Half<RealTag> half;
      return hn::BitCast(group, hn::Combine(RealTag(), hn::DemoteTo(half, hn::LoadU(wide, values + 2)),
                                            hn::DemoteTo(half, hn::LoadU(wide, values))));
    }
  }

  /// A group of the first window and, in the upper 128 bits if there are any, of the one kGroup lanes on.
  template <class Value>
  static HWY_INLINE Vector read_groups(Value* const* windows, std::ptrdiff_t offset) {
    if constexpr (kLanes == kGroup) {
      return read_group(windows[0] + offset);
    } else {
      return hn::Combine(Tag(), read_group(windows[kGroup] + offset), read_group(windows[0] + offset));
    }
  }

  static HWY_INLINE void write_groups(hn::Vec<LabelTag> labels, Label* const* windows, std::ptrdiff_t offset) {
    const hn::CappedTag<Label, kGroup> group;
    if constexpr (kLanes == kGroup) {
      hn::StoreU(labels, group, windows[0] + offset);
    } else {
      hn::StoreU(hn::LowerHalf(group, labels), group, windows[0] + offset);
      hn::StoreU(hn::UpperHalf(group, labels), group, windows[kGroup] + offset);
    }
  }
#endif

  /// Lanes that the batch does not fill repeat its first window.
  static Cell corner_of(const WindowBatch<Label>& batch, int lane) {
    return batch.corners[lane < batch.count ? lane : 0];
  }

  /// Prices the cells, if moves pay for the cell entered. Returns whether there is a wall.
  bool load(const Labels<Label>& labels, const WindowBatch<Label>& batch) {
    const Grid& grid = labels.grid();
    const std::ptrdiff_t stride = labels.stride();
    const std::ptrdiff_t costs_per_row = grid.has_values() ? grid.cols() : 0;
    const Label* first_labels[kLanes];
    const double* first_costs[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      const Cell corner = corner_of(batch, lane);
      first_labels[lane] = labels.at(corner);
      first_costs[lane] = grid.has_values() ? &grid.values()[corner.row * costs_per_row + corner.col] : kPlainRow;
    }

    Vector highest = hn::Zero(Tag());
    for (int cell = 0; cell < kCells; cell += kGroup) {
      const std::ptrdiff_t offset = cell / kSide * stride + cell % kSide;
      transposed([&](int lane) HWY_ATTR { return read_groups(first_labels + lane, offset); },
                 [&](int col, Vector label) HWY_ATTR {
                   put(kInUnits ? hn::Min(label, all(Mark::kWall)) : label, labels_[cell + col]);
                   highest = hn::Max(highest, label);
                 });
    }
    const Prices<Label> prices = labels.prices();
    const bool pays_for_cell = prices.rules.charge == MoveRules::Charge::entered;
    const Vector infinite = hn::BitCast(Tag(), hn::Set(RealTag(), std::numeric_limits<Real>::infinity()));
    for (int cell = 0; cell < kCells; cell += kGroup) {
      const std::ptrdiff_t offset = cell / kSide * costs_per_row + cell % kSide;
      transposed([&](int lane) HWY_ATTR { return read_groups(first_costs + lane, offset); },
                 [&](int col, Vector value) HWY_ATTR {
                   const Vector cost =
                       hn::IfThenElse(hn::Eq(get(labels_[cell + col]), all(Mark::kWall)), infinite, value);
                   if (!pays_for_cell) return put(cost, costs_[cell + col]);
                   const Reals real = hn::BitCast(RealTag(), cost);
                   put(price_of(real, prices.straight_factor), straight_[cell + col]);
                   if (prices.rules.moves == 8) put(price_of(real, prices.diagonal_factor), diagonal_[cell + col]);
                 });
    }
    return !hn::AllTrue(Tag(), hn::Eq(hn::Min(highest, all(Mark::kUnreached)), highest));
  }

  /// Windows overlap, so a label is kept if another window has made it lower.
  void store(const Labels<Label>& labels, const WindowBatch<Label>& batch) const {
    const std::ptrdiff_t stride = labels.stride();
    Label* first_labels[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) first_labels[lane] = labels.at(corner_of(batch, lane));
    for (int cell = 0; cell < kCells; cell += kGroup) {
      const std::ptrdiff_t offset = cell / kSide * stride + cell % kSide;
      transposed([&](int col) HWY_ATTR { return get(labels_[cell + col]); },
                 [&](int lane, Vector found) HWY_ATTR {
                   const auto known = hn::BitCast(LabelTag(), read_groups(first_labels + lane, offset));
                   auto least = hn::Min(known, hn::BitCast(LabelTag(), found));
                   if constexpr (kInUnits) least = hn::IfThenElse(hn::Lt(known, hn::Zero(LabelTag())), known, least);
                   write_groups(least, first_labels + lane, offset);
                 });
    }
  }

  /// Loading a window would wait for memory longer than its sweeps take, so these fetch the next batch as they go.
  void plan_fetches(const Labels<Label>& labels, const WindowBatch<Label>& batch) {
    const Grid& grid = labels.grid();
    fetches_left_ = 0;
    fetch_strides_ = {labels.stride(), grid.has_values() ? grid.cols() : 0};
    for (const Cell corner : std::span(batch.upcoming).first(batch.upcoming_count)) {
      for (int row = corner.row; row < corner.row + kSide; row += kRowsPerFetch) {
        const std::ptrdiff_t place = row * fetch_strides_.second + corner.col;
        fetches_[fetches_left_++] = {labels.at({row, corner.col}),
                                     grid.has_values() ? &grid.values()[place] : kPlainRow};
      }
    }
  }

  HWY_INLINE void fetch_some() {
    if (fetches_left_ == 0) return;
    const auto [labels, costs] = fetches_[--fetches_left_];
    for (int row = 0; row < kRowsPerFetch; ++row) {
      for (const int col : {0, kSide / 2, kLast}) {
        if (!kInUnits || col != kSide / 2) __builtin_prefetch(labels + row * fetch_strides_.first + col, 0, 2);
        __builtin_prefetch(costs + row * fetch_strides_.second + col, 0, 2);
      }
    }
  }

  // Prices that depend on more than one cell.

  /// Of a square's two diagonals, one that has free ends is barred by the walls at the ends of the other.
  HWY_INLINE auto bars_diagonal(int one, int other, int cut) const {
    const Vector first = get(labels_[one]);
    const Vector second = get(labels_[other]);
    return hn::Eq(cut == 0 ? hn::Max(first, second) : hn::Min(first, second), all(Mark::kWall));
  }

  void find_corners(int cut) {
    for (int cell = 0; cell < kCells - kSide - 1; ++cell) {
      const auto is_barred =
          hn::Or(bars_diagonal(cell, cell + kSide + 1, cut), bars_diagonal(cell + 1, cell + kSide, cut));
      put(hn::IfThenElseZero(is_barred, all(Mark::kWall)), corner_[cell]);
    }
  }

  void price_edges(const Prices<Label> prices) {
    for (int cell = 0; cell < kCells - 1; ++cell) {
      put(price_of(hn::Add(cost_at(cell), cost_at(cell + 1)), prices.straight_factor), straight_[cell]);
      if (cell >= kCells - kSide) continue;
      put(price_of(hn::Add(cost_at(cell), cost_at(cell + kSide)), prices.straight_factor), vertical_[cell]);
    }
    if (prices.rules.moves == 4) return;
    for (int cell = 0; cell < kCells - kSide - 1; ++cell) {
      const Reals falling = hn::Add(cost_at(cell), cost_at(cell + kSide + 1));
      const Reals rising = hn::Add(cost_at(cell + 1), cost_at(cell + kSide));
      const bool pays_for_square = prices.rules.charge == MoveRules::Charge::square;
      Vector down = price_of(pays_for_square ? hn::Add(falling, rising) : falling, prices.diagonal_factor);
      Vector up = pays_for_square ? down : price_of(rising, prices.diagonal_factor);
      if (!pays_for_square && prices.rules.cut < 2) {
        const Vector barred = all(kInUnits ? Mark::kUnreached : Mark::kWall);
        down = hn::IfThenElse(bars_diagonal(cell + 1, cell + kSide, prices.rules.cut), barred, down);
        up = hn::IfThenElse(bars_diagonal(cell, cell + kSide + 1, prices.rules.cut), barred, up);
      }
      put(down, diagonal_[cell]);
      put(up, corner_[cell]);
    }
  }

  // The sweeps. A row is named by its first cell, and `Step` is 1 to go right along it or -1 to go left.

  template <Pricing How, int Step>
  HWY_INLINE Vector price_along(int cell) const {
    return get(straight_[How == Pricing::edges && Step > 0 ? cell - 1 : cell]);
  }

  template <Pricing How, int Step>
  HWY_INLINE void scan(int row) {
    const int first = row + (Step > 0 ? 0 : kLast);
    Vector label = get(labels_[first]);
    GRIDBENCH_UNROLL(15)
    for (int steps = 1; steps < kSide; ++steps) {
      const int cell = first + Step * steps;
      label = hn::Min(get(labels_[cell]), hn::Add(label, price_along<How, Step>(cell)));
      put(label, labels_[cell]);
    }
  }

  /// Lowers `row` from its neighbour `before`, and then along itself. Returns whether the first changed a label.
  template <bool Diagonals, Pricing How, int Step>
  HWY_INLINE bool lower_row(int row, int before) {
    Vector changes = hn::Zero(Tag());
    const int upper = std::min(row, before);
    const Slot* const from_left = (before < row ? diagonal_ : corner_) + upper;
    const Slot* const from_right = (before < row ? corner_ : diagonal_) + upper;
    const Slot* const source = labels_ + before;
    Vector label = hn::Zero(Tag());
    GRIDBENCH_UNROLL(16)
    for (int steps = 0; steps < kSide; ++steps) {
      const int col = Step > 0 ? steps : kLast - steps;
      const int cell = row + col;
      const Vector known = get(labels_[cell]);
      Vector least = hn::Min(
          known, hn::Add(get(source[col]), get(How == Pricing::edges ? vertical_[upper + col] : straight_[cell])));
      if constexpr (Diagonals && How == Pricing::edges) {
        if (col > 0) least = hn::Min(least, hn::Add(get(source[col - 1]), get(from_left[col - 1])));
        if (col < kLast) least = hn::Min(least, hn::Add(get(source[col + 1]), get(from_right[col])));
      } else if constexpr (Diagonals) {
        const auto across = [&](int from) HWY_ATTR {
          if (How == Pricing::cells) return get(source[from]);
          return hn::Max(get(source[from]), get(corner_[upper + std::min(from, col)]));
        };
        const Vector nearest = hn::Min(across(col > 0 ? col - 1 : 1), across(col < kLast ? col + 1 : kLast - 1));
        least = hn::Min(least, hn::Add(nearest, get(diagonal_[cell])));
      }
      changes = hn::Or(changes, hn::Xor(least, known));
      label = steps == 0 ? least : hn::Min(least, hn::Add(label, price_along<How, Step>(cell)));
      put(label, labels_[cell]);
    }
    scan<How, -Step>(row);
    const hn::RebindToUnsigned<Tag> bits;
    return !hn::AllTrue(bits, hn::Eq(hn::BitCast(bits, changes), hn::Zero(bits)));
  }

  /// Returns how many rows it has lowered. A row starts at the end where the one before started back, so that the two
  /// overlap.
  template <bool Diagonals, Pricing How>
  HWY_NOINLINE int settle() {
    scan<How, 1>(0);
    scan<How, -1>(0);
    // A bit for each row that has changed since a sweep in this direction, or in the other, last moved on from it.
    unsigned due = (1U << kSide) - 1;
    unsigned due_back = due;
    int rows_lowered = 0;
    for (int row = 0, step = 1; due != 0; step = -step, due = std::exchange(due_back, 0)) {
      for (int rows = 1; rows < kSide; ++rows) {
        const int before = std::exchange(row, row + step);
        fetch_some();
        // With straight moves alone, a row takes less time than a wrong guess about skipping it.
        if (Diagonals && (due >> before & 1) == 0) continue;
        ++rows_lowered;
        const unsigned has_changed = row % 2 != 0 ? lower_row<Diagonals, How, -1>(row * kSide, before * kSide)
                                                  : lower_row<Diagonals, How, 1>(row * kSide, before * kSide);
        due |= has_changed << row;
        due_back |= has_changed << row;
      }
    }
    return rows_lowered;
  }

  // What the schedule needs to know.

  int sample_unreached(int windows) const {
    constexpr int kCellsPerSample = 5;
    Vector count = hn::Zero(Tag());
    for (int cell = 0; cell < kCells; cell += kCellsPerSample) {
      count =
          hn::Add(count, hn::IfThenElseZero(hn::Eq(get(labels_[cell]), all(Mark::kUnreached)), all(kCellsPerSample)));
    }
    return static_cast<int>(hn::GetLane(hn::SumOfLanes(Tag(), hn::IfThenElseZero(hn::FirstN(Tag(), windows), count))));
  }

  /// Calls `visit(part, first cell, step, count)` for each part of the ring.
  template <class Visit>
  static HWY_INLINE void for_ring(const Visit& visit) {
    constexpr int kFirst[] = {0, 1, kLast};
    for (int part = 0; part < WindowBatch<Label>::kParts; ++part) {
      if (part == WindowBatch<Label>::kMiddle) continue;
      visit(part, kFirst[part / 3] * kSide + kFirst[part % 3], part / 3 == 1 ? kSide : 1,
            part % 2 == 0 ? 1 : kSide - 2);
    }
  }

  void keep_ring() {
    Slot* kept = ring_;
    for_ring([&](int /*part*/, int first, int step, int count) HWY_ATTR {
      for (int index = 0; index < count; ++index) put(get(labels_[first + index * step]), *kept++);
    });
  }

  void report_ring(WindowBatch<Label>& batch) const {
    const Vector none = all(Mark::kUnreached);
    const auto report = [&](int part, Vector least) HWY_ATTR {
      hn::StoreU(hn::BitCast(LabelTag(), least), LabelTag(), batch.least[part].data());
      batch.lowered[part] = ~lanes_of(Tag(), hn::Eq(least, none)) & ((1U << batch.count) - 1);
    };
    const Slot* kept = ring_;
    for_ring([&](int part, int first, int step, int count) HWY_ATTR {
      Vector least = none;
      for (int index = 0; index < count; ++index) {
        const Vector label = get(labels_[first + index * step]);
        least = hn::Min(least, hn::IfThenElse(hn::Eq(label, get(*kept++)), none, label));
      }
      report(part, least);
    });

    Vector unsafe = none;
    if constexpr (kInUnits) {
      // With a sign, one more than kUnreached or kWall is negative.
      auto highest = hn::Zero(LabelTag());
      GRIDBENCH_UNROLL(8)
      for (int cell = 0; cell < kCells; ++cell) {
        highest = hn::Max(highest, hn::BitCast(LabelTag(), hn::Add(get(labels_[cell]), all(1))));
      }
      const auto is_unsafe = hn::RebindMask(Tag(), hn::Gt(highest, hn::Set(LabelTag(), Mark::kLastSafe + 1)));
      unsafe = hn::IfThenElse(is_unsafe, all(Mark::kLastSafe), none);
    }
    report(WindowBatch<Label>::kMiddle, unsafe);
  }

  Plane labels_;
  Plane straight_;
  Plane diagonal_;
  Plane corner_;
  Plane vertical_;
  Plane costs_;
  Slot ring_[4 * kLast];
  struct Fetch {
    const Label* labels;
    const double* costs;
  };
  Fetch fetches_[kLanes * kSide / kRowsPerFetch];
  int fetches_left_;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> fetch_strides_;  ///< Of labels and of costs.
};

void lower_windows_in_units(const Labels<Units>& labels, WindowBatch<Units>& batch, std::byte* memory) {
  static_assert(sizeof(WindowKernel<Units>) <= kBytesForWindows);
  (new (memory) WindowKernel<Units>)->lower(labels, batch);
}

void lower_windows_in_doubles(const Labels<double>& labels, WindowBatch<double>& batch, std::byte* memory) {
  static_assert(sizeof(WindowKernel<double>) <= kBytesForWindows);
  (new (memory) WindowKernel<double>)->lower(labels, batch);
}

}  // namespace gridbench::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::terrain {

HWY_EXPORT(window_lanes);
HWY_EXPORT(lower_windows_in_units);
HWY_EXPORT(lower_windows_in_doubles);

int windows_at_once(std::size_t label_bytes) { return HWY_DYNAMIC_DISPATCH(window_lanes)(label_bytes); }

void lower_windows(const Labels<Units>& labels, WindowBatch<Units>& batch, std::byte* memory) {
  HWY_DYNAMIC_DISPATCH(lower_windows_in_units)(labels, batch, memory);
}

void lower_windows(const Labels<double>& labels, WindowBatch<double>& batch, std::byte* memory) {
  HWY_DYNAMIC_DISPATCH(lower_windows_in_doubles)(labels, batch, memory);
}

}  // namespace gridbench::terrain
#endif
