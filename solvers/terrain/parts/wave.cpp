// A breadth-first wave from all sources, which moves a tile of 32 by 32 cells at a time.
//
// The distances are kept as planes of bits, in Gray code: one step changes one bit, so it flips one plane under the
// cells that are not reached yet, and a cell keeps the code that it had when the wave came. A tile that takes no part
// in some steps makes up for their flips afterwards.
//
// In a maze a step reaches few cells for each tile, and a plain queue takes over.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/terrain/parts/wave.cpp"
#include "solvers/terrain/parts/wave.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "solvers/parts/lanes-inl.hpp"
#include "solvers/parts/scratch_queue.hpp"
#include "solvers/parts/scratch_vector.hpp"
#include "solvers/parts/spread_bits.hpp"
#include "solvers/terrain/parts/labels.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::terrain::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

class Wave {
 public:
  Wave(const Instance& instance, Context& context)
      : grid_(*instance.grid),
        context_(context),
        tiles_per_strip_((grid_.rows() - 1) / kSide + 2),
        strips_((grid_.cols() - 1) / kSide + 1),
        strip_words_(std::ptrdiff_t{tiles_per_strip_} * kSide),
        open_(new_plane(false)),
        reached_{new_plane(true), new_plane(true)},
        tiles_(context.scratch<TileState>(std::size_t{1} * strips_ * tiles_per_strip_).data()),
        active_(16, context),
        next_active_(16, context) {
    for (int strip = 0; strip < strips_; ++strip) {
      std::uint32_t* const words = open_ + strip * strip_words_;
      for (int row = 0; row < grid_.rows(); ++row) {
        words[row] = static_cast<std::uint32_t>(grid_.free_bits(row)[strip / 2] >> strip % 2 * kSide);
      }
    }
    std::fill_n(tiles_, strips_ * tiles_per_strip_, TileState{});
    for (const Cell source : instance.sources) {
      if (!grid_.is_free(source)) continue;
      const int tile = source.col / kSide * tiles_per_strip_ + source.row / kSide;
      reached_[0][std::ptrdiff_t{tile} * kSide + source.row % kSide] |= std::uint32_t{1} << source.col % kSide;
      if (std::exchange(tiles_[tile].last_round, 0) != 0) active_.push(tile);
    }
  }

  /// Returns whether it has reached all that it can.
  bool spread() {
    for (std::int64_t cells_owed = -kCellsForNothing;;) {
      cells_owed -= plan_round();
      if (active_.empty()) return true;
      cells_owed += std::ssize(active_) * kCellsPerTileAndRound;
      if (cells_owed > 0 || distance_ + kStepsPerRound >= kUnreached) return false;
      for (const int tile : active_) catch_up(tile);
      for (int steps = 0; steps < kStepsPerRound; ++steps) step();
      context_.count_expanded(active_.size() * kStepsPerRound);
    }
  }

  /// Infinite for the cells that it has not reached.
  std::vector<double> field(double cost) const {
    const hn::CappedTag<double, kSide> tag;
    const hn::Rebind<std::uint16_t, decltype(tag)> narrow;
    const hn::Rebind<std::int32_t, decltype(tag)> whole;
    std::vector<double> field = field_with_room(grid_.cell_count());
    std::uint16_t* const distances = context_.scratch<std::uint16_t>(strips_ * kSide).data();
    double* const costs = context_.scratch<double>(kCostsAtOnce).data();
    for (int row = 0; row < grid_.rows(); ++row) {
      for (int strip = 0; strip < strips_; ++strip) decode(strip * strip_words_ + row, distances + strip * kSide);
      for (int first = 0; first < grid_.cols(); first += kCostsAtOnce) {
        const int count = std::min(kCostsAtOnce, grid_.cols() - first);
        for (int col = 0; col < count; col += hn::Lanes(tag)) {
          const auto steps = hn::PromoteTo(tag, hn::PromoteTo(whole, hn::Load(narrow, distances + first + col)));
          const auto is_unreached = hn::Eq(steps, hn::Set(tag, kUnreached));
          hn::Store(hn::IfThenElse(is_unreached, hn::Set(tag, kInfinite), hn::Mul(steps, hn::Set(tag, cost))), tag,
                    costs + col);
        }
        field.insert(field.end(), costs, costs + count);
      }
    }
    return field;
  }

  /// The rest of the way, a cell at a time.
  void finish(std::vector<double>& field, double cost) const {
    // A byte for each cell that is free and not reached, with clear ones all round.
    const std::ptrdiff_t stride = std::ptrdiff_t{strips_} * kSide + 1;
    const std::span bytes = context_.scratch<std::uint8_t>((grid_.rows() + 2) * stride);
    std::ranges::fill(bytes, 0);
    std::uint8_t* const unreached = bytes.data() + stride;
    for (int row = 0; row < grid_.rows(); ++row) {
      for (int col = 0; col < grid_.cols(); col += 8) {
        const std::ptrdiff_t word = col / kSide * strip_words_ + row;
        const std::uint64_t eight = spread_to_bytes((open_[word] & ~reached_[0][word]) >> col % kSide);
        std::memcpy(unreached + row * stride + col, &eight, sizeof eight);
      }
    }

    ScratchQueue<Cell> queue(context_);
    for (const int tile : active_) {
      for (std::ptrdiff_t word = std::ptrdiff_t{tile} * kSide; word < std::ptrdiff_t{tile + 1} * kSide; ++word) {
        queue.make_room(kSide, context_);
        for (std::uint32_t bits = reached_[0][word] ^ reached_[1][word]; bits != 0; bits &= bits - 1) {
          *queue.tail++ = {static_cast<int>(word % strip_words_),
                           tile / tiles_per_strip_ * kSide + std::countr_zero(bits)};
        }
      }
    }
    double* const costs = field.data();
    const std::ptrdiff_t cols = grid_.cols();
    for (double steps = distance_; !queue.empty(); ++steps) {
      const std::ptrdiff_t count = queue.size();
      context_.count_expanded(count);
      queue.make_room(4 * count, context_);
      for (const Cell* end = queue.tail; queue.head != end; ++queue.head) {
        const Cell cell = *queue.head;
        costs[cell.row * cols + cell.col] = steps * cost;
        std::uint8_t* const here = unreached + cell.row * stride + cell.col;
        const unsigned open = here[-stride] | here[-1] << 1 | here[1] << 2 | here[stride] << 3;
        here[-stride] = here[-1] = here[1] = here[stride] = 0;
        constexpr Cell kSteps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
        for (int move = 0; move < 4; ++move) {
          *queue.tail = {cell.row + kSteps[move].row, cell.col + kSteps[move].col};
          queue.tail += open >> move & 1;
        }
      }
    }
  }

 private:
  static constexpr int kSide = 32;
  static constexpr int kStepsPerRound = 8;
  static constexpr int kUnreached = 0xffff;
  static constexpr int kCostsAtOnce = 512;
  static constexpr double kInfinite = std::numeric_limits<double>::infinity();
  /// A round of one tile took as long as so many cells in the queue.
  static constexpr int kCellsPerTileAndRound = 10;
  static constexpr int kCellsForNothing = 100;

  using Words = hn::CappedTag<std::uint32_t, 16>;

  struct TileState {
    int last_round = -1;  ///< The latest that it has joined.
    int distance = 0;     ///< The one whose code lies under its unreached cells.
  };

  /// A word for each row of each strip of 32 columns. A tile of clear words lies after each strip, and with
  /// `has_margins` a clear strip on either side.
  std::uint32_t* new_plane(bool has_margins) {
    const std::ptrdiff_t margin = has_margins ? strip_words_ : 0;
    const std::span words = context_.scratch<std::uint32_t>(strips_ * strip_words_ + 2 * margin);
    std::ranges::fill(words, 0);
    return words.data() + margin;
  }

  /// The next round has the tiles that the frontier can touch before it ends. Returns about how many cells the last
  /// round reached.
  std::int64_t plan_round() {
    constexpr std::uint32_t kLeftColumns = (1U << kStepsPerRound) - 1;
    constexpr std::uint32_t kRightColumns = kLeftColumns << (kSide - kStepsPerRound);
    const int round = distance_ / kStepsPerRound + 1;
    std::int64_t frontier = 0;
    next_active_.clear();
    for (const int tile : active_) {
      const std::uint32_t* const now = reached_[0] + std::ptrdiff_t{tile} * kSide;
      const std::uint32_t* const before = reached_[1] + std::ptrdiff_t{tile} * kSide;
      const Words tag;
      // For each row, whether the frontier is in it, and whether near its left or right end.
      std::uint32_t rows = 0, left_rows = 0, right_rows = 0;
      for (std::size_t row = 0; row < kSide; row += hn::Lanes(tag)) {
        const auto fresh = hn::Xor(hn::Load(tag, now + row), hn::Load(tag, before + row));
        rows |= lanes_with(tag, fresh, ~0U) << row;
        left_rows |= lanes_with(tag, fresh, kLeftColumns) << row;
        right_rows |= lanes_with(tag, fresh, kRightColumns) << row;
      }
      frontier += std::popcount(rows) + std::popcount(left_rows & right_rows);
      const int strip = tile / tiles_per_strip_;
      const int place = tile - strip * tiles_per_strip_;
      const auto join = [&](int other) HWY_ATTR {
        if (std::exchange(tiles_[other].last_round, round) != round) next_active_.push(other);
      };
      const auto join_column = [&](int middle, std::uint32_t near_rows) HWY_ATTR {
        if (near_rows == 0) return;
        join(middle);
        if (place > 0 && (near_rows & kLeftColumns) != 0) join(middle - 1);
        if (place < tiles_per_strip_ - 2 && (near_rows & kRightColumns) != 0) join(middle + 1);
      };
      join_column(tile, rows);
      if (strip > 0) join_column(tile - tiles_per_strip_, left_rows);
      if (strip < strips_ - 1) join_column(tile + tiles_per_strip_, right_rows);
    }
    std::swap(active_, next_active_);
    return frontier * kStepsPerRound;
  }

  HWY_INLINE void flip(std::uint32_t* plane, std::ptrdiff_t word, hn::Vec<Words> reached) const {
    const Words tag;
    hn::Store(hn::Xor(hn::Load(tag, plane + word), hn::Not(reached)), tag, plane + word);
  }

  void catch_up(int tile) {
    const unsigned missed = std::exchange(tiles_[tile].distance, distance_ + kStepsPerRound) ^ distance_;
    for (unsigned bits = missed ^ missed >> 1; bits != 0; bits &= bits - 1) {
      for (std::size_t row = 0; row < kSide; row += hn::Lanes(Words())) {
        const std::ptrdiff_t word = std::ptrdiff_t{tile} * kSide + row;
        flip(codes_[std::countr_zero(bits)], word, hn::Load(Words(), reached_[0] + word));
      }
    }
  }

  HWY_INLINE void step() {
    const int bit = std::countr_zero(static_cast<unsigned>(++distance_));
    if (bit == code_bits_) codes_[code_bits_++] = new_plane(false);
    const Words tag;
    std::uint32_t* const code = codes_[bit];
    const std::uint32_t* const open = open_;
    const std::uint32_t* const from = reached_[0];
    std::uint32_t* const to = reached_[1];
    const std::ptrdiff_t beside = strip_words_;
    for (const int tile : active_) {
      const std::ptrdiff_t first = std::ptrdiff_t{tile} * kSide;
      auto above = hn::Set(tag, from[first - 1]);
      auto here = hn::Load(tag, from + first);
      GRIDBENCH_UNROLL(4)
      for (std::size_t row = 0; row < kSide; row += hn::Lanes(tag)) {
        const std::ptrdiff_t word = first + row;
        const auto below = hn::Load(tag, from + word + hn::Lanes(tag));
        const auto upright = hn::Or3(here, previous_lanes(tag, above, here), next_lanes(tag, here, below));
        const auto touched = hn::Or3(upright, shift_right_with<kSide - 1>(hn::Load(tag, from + word - beside), here),
                                     shift_right_with<1>(here, hn::Load(tag, from + word + beside)));
        hn::Store(hn::And(touched, hn::Load(tag, open + word)), tag, to + word);
        flip(code, word, here);
        above = here;
        here = below;
      }
    }
    std::swap(reached_[0], reached_[1]);
  }

  /// The distances of the 32 cells of a word.
  HWY_INLINE void decode(std::ptrdiff_t word, std::uint16_t* distances) const {
    const hn::CappedTag<std::uint16_t, 16> tag;
    static constexpr std::uint16_t kBitOfLane[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (std::size_t col = 0; col < 16; col += hn::Lanes(tag)) {
      const auto lane_bits = hn::LoadU(tag, kBitOfLane + col);
      const auto where = [&](std::uint32_t bits) HWY_ATTR {
        return hn::VecFromMask(tag, hn::TestBit(hn::Set(tag, static_cast<std::uint16_t>(bits)), lane_bits));
      };
      auto left = hn::Zero(tag);
      auto right = left;
      std::uint32_t binary = 0;
      for (int bit = code_bits_; bit-- > 0;) {
        binary ^= codes_[bit][word];
        left = hn::Sub(hn::Add(left, left), where(binary));
        right = hn::Sub(hn::Add(right, right), where(binary >> 16));
      }
      const std::uint32_t unreached = ~reached_[0][word];
      hn::Store(hn::Or(left, where(unreached)), tag, distances + col);
      hn::Store(hn::Or(right, where(unreached >> 16)), tag, distances + 16 + col);
    }
  }

  const Grid& grid_;
  Context& context_;
  int tiles_per_strip_;
  int strips_;
  std::ptrdiff_t strip_words_;
  std::uint32_t* open_;
  /// Now, and before the last step. They differ only in the tiles of this round.
  std::uint32_t* reached_[2];
  std::uint32_t* codes_[16] = {};
  int code_bits_ = 0;
  int distance_ = 0;
  TileState* tiles_;
  ScratchVector<int> active_;
  ScratchVector<int> next_active_;
};

Answer run_field_wave(const Instance& instance, Context& context) {
  const double cost = instance.grid->value_bounds().least;
  Wave wave(instance, context);
  const bool is_done = wave.spread();
  std::vector<double> field = wave.field(cost);
  if (!is_done) wave.finish(field, cost);
  return Answer::of_field(std::move(field));
}

}  // namespace gridbench::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::terrain {

HWY_EXPORT(run_field_wave);

Answer field_by_wave(const Instance& instance, Context& context) {
  return HWY_DYNAMIC_DISPATCH(run_field_wave)(instance, context);
}

}  // namespace gridbench::terrain
#endif
