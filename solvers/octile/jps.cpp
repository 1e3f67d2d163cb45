// Jump point search: A* that queues only the cells where a cheapest path may have to turn round a wall.
//
// Among equal paths it prefers the one whose diagonal moves come first. From a jump point it goes along a diagonal, and
// sends a ray along the row and one along the column from each cell on it. Only what the rays find is queued (Harabor
// and Grastien, "Improving Jump Point Search", 2014). A vector holds the rays of several cells of the diagonal.
//
// A scan that leads away from the goal is put off until the search's estimate has risen to its own, so a short query
// stays near its ends even on open ground.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/octile/jps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <limits>

#include "solvers/octile/parts/jump_path.hpp"
#include "solvers/octile/parts/octile_solver.hpp"
#include "solvers/octile/parts/searches.hpp"
#include "solvers/octile/parts/steps.hpp"
#include "solvers/parts/jump_labels.hpp"
#include "solvers/parts/rays-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::octile::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

namespace {

/// A bucket is narrower than a straight move. Among small rooms, one jump point in 200 is then expanded twice.
constexpr int kBucketBits = 30;
using Labels = JumpLabels<kBucketBits>;

/// A scan goes on while its estimate is at most a slack above the search's. The slack grows as the search's estimate
/// does: a fixed one of 40 moves was a tenth faster than one of 8 on game maps, and a quarter slower on open ground.
/// Up to 96 it had more tiles copied, and took 5% longer in a city.
constexpr Cost kFirstSlack = 4 * kStraight;
constexpr Cost kMostSlack = 32 * kStraight;
static_assert(kMostSlack + (2 * 64 + 4 * kMostRays) * kStraight < (Labels::kBuckets - 1) << kBucketBits,
              "one more window of rays stays inside the ring of buckets");

/// A label's work is a set of quadrants, and for a scan that was put off one of these flags.
constexpr unsigned quadrant(int down, int right) { return 1U << ((down > 0 ? 2 : 0) + (right > 0 ? 1 : 0)); }
constexpr unsigned kAllQuadrants = 15;
constexpr unsigned kRestOfDiagonal = 16;
constexpr unsigned kRestOfRows = 32;
constexpr unsigned kRestOfColumns = 64;

class JumpSearch {
 public:
  JumpSearch(const Grid& grid, Cell start, Cell goal, Context& context)
      : start_(start),
        goal_(goal),
        strips_(grid, BitStrips::Lines::rows_and_columns, context),
        labels_({octile_distance(start, goal), start, JumpLabel::kNone, kAllQuadrants}, goal, context),
        found_(kFirstFound, context) {}

  std::optional<Answer> run(const Patience* patience, Context& context) {
    std::int64_t labels_allowed =
        patience != nullptr ? Patience::kFirstLabels : std::numeric_limits<std::int64_t>::max();
    const Cost first_estimate = octile_distance(start_, goal_);
    Cost least_remaining = first_estimate;
    while (const Labels::Index index = labels_.take()) {
      context.count_expanded();
      const JumpLabel& label = labels_[index];
      source_ = label.work > kAllQuadrants ? label.parent : index;
      source_cell_ = labels_[source_].cell;
      const Cost remaining = octile_distance(source_cell_, goal_);
      least_remaining = std::min(least_remaining, remaining);
      if (HWY_UNLIKELY(labels_.size() > labels_allowed)) {
        labels_allowed = patience->labels_allowed({label.estimate, least_remaining});
        if (labels_.size() > labels_allowed) return std::nullopt;
      }
      source_cost_ = labels_[source_].estimate - remaining;
      limit_ = label.estimate + std::min(kFirstSlack + label.estimate - first_estimate, kMostSlack);
      for (unsigned quadrants = label.work & kAllQuadrants; quadrants != 0; quadrants &= quadrants - 1) {
        switch (quadrants & -quadrants) {
          case quadrant(-1, -1): work_on<-1, -1>(labels_[index]); break;
          case quadrant(-1, 1): work_on<-1, 1>(labels_[index]); break;
          case quadrant(1, -1): work_on<1, -1>(labels_[index]); break;
          default: work_on<1, 1>(labels_[index]);
        }
      }
      for (const auto& [cell, quadrants] : found_)
        labels_.offer({estimate_at(cell), cell, source_, static_cast<std::uint8_t>(quadrants)});
      found_.clear();
    }
    return labels_.goal().parent == JumpLabel::kNone ? Answer::no_way() : Answer::of_moves(moves_to_goal(labels_));
  }

 private:
  static constexpr std::size_t kFirstFound = 64;

  struct Found {
    Cell cell;
    unsigned quadrants;
  };

  /// Of the path through the source and `cell`.
  HWY_INLINE Cost estimate_at(Cell cell) const {
    return source_cost_ + octile_distance(source_cell_, cell) + octile_distance(cell, goal_);
  }

  template <int Down, int Right>
  HWY_INLINE void work_on(const JumpLabel& label) {
    if (HWY_LIKELY(label.work < kRestOfRows)) {
      scan_diagonal<Down, Right>(label.cell, label.work);
    } else if (label.work < kRestOfColumns) {
      extend_rays<false, Down, Right>(label.cell, label.lanes, label.reach);
    } else {
      extend_rays<true, Down, Right>(label.cell, label.lanes, label.reach);
    }
  }

  /// The rays along the rows or the columns, from `corner` and the next cells of its diagonal.
  template <bool Columns, int Down, int Right>
  struct Rays {
    static constexpr int kAlong = std::array{Right, Down}[Columns];
    static constexpr int kAcross = std::array{Down, Right}[Columns];
    using Window = RayWindow<Columns, kAlong>;

    static HWY_INLINE Window window(BitStrips& strips, Cell corner, int reach) {
      const int line = Columns ? corner.col : corner.row;
      return {strips, kAcross > 0 ? line : line - (ray_count() - 1),
              (Columns ? corner.row : corner.col) + kAlong * reach};
    }
    /// In each lane of the first window, the places after the diagonal.
    static HWY_INLINE RayBits after_diagonal() {
      alignas(64) static constexpr auto kBits = [] {
        std::array<std::uint64_t, kMostRays> bits{};
        for (int lane = 0; lane < kMostRays; ++lane)
          bits[lane] = Window::bits_after(kAcross > 0 ? lane : kMostRays - 1 - lane);
        return bits;
      }();
      return hn::LoadU(RayTag(), kBits.data() + (kAcross > 0 ? 0 : kMostRays - ray_count()));
    }
    static constexpr unsigned quadrant_towards(int side) {
      return Columns ? quadrant(Down, side) : quadrant(side, Right);
    }
  };

  template <int Down, int Right>
  HWY_INLINE void scan_diagonal(Cell corner, unsigned quadrants) {
    using Rows = Rays<false, Down, Right>;
    using Columns = Rays<true, Down, Right>;
    for (;; quadrants = 0) {
      // Two quadrants side by side share the ray between them. The lower or the right one leaves it out.
      const unsigned shared_row = unsigned{Down > 0 && (quadrants & quadrant(-1, Right)) != 0};
      const unsigned shared_column = unsigned{Right > 0 && (quadrants & quadrant(Down, -1)) != 0};
      const auto rows = Rows::window(strips_, corner, 0);
      const auto columns = Columns::window(strips_, corner, 0);
      const unsigned blocked = blocked_lanes<Rows>(rows);
      const unsigned open_rows = follow<Rows>(rows, lanes_up_to<Down>(blocked) ^ shared_row, Rows::after_diagonal());
      const unsigned column_lanes = lanes_up_to<Right>(Down == Right ? blocked : blocked_lanes<Columns>(columns));
      const unsigned open_columns = follow<Columns>(columns, column_lanes ^ shared_column, Columns::after_diagonal());
      if (open_rows != 0) extend_rays<false, Down, Right>(corner, open_rows, Rows::Window::kReach);
      if (open_columns != 0) extend_rays<true, Down, Right>(corner, open_columns, Columns::Window::kReach);
      if (is_on_diagonal<Down, Right>(goal_, corner, std::popcount(column_lanes) + int{blocked == 0}))
        found_.push({goal_, 0});
      if (blocked != 0) return;

      corner = {corner.row + Down * ray_count(), corner.col + Right * ray_count()};
      const Cost estimate = estimate_at(corner);
      if (estimate >= labels_.goal().estimate) return;
      if (estimate > limit_)
        return labels_.put_off({estimate, corner, source_, quadrant(Down, Right) | kRestOfDiagonal});
    }
  }

  template <int Down, int Right>
  static HWY_INLINE bool is_on_diagonal(Cell cell, Cell corner, int cells) {
    const int steps = (cell.row - corner.row) * Down;
    return steps == (cell.col - corner.col) * Right && steps >= 0 && steps < cells;
  }

  /// The lanes from whose cell the diagonal cannot go on.
  template <class Kind>
  static HWY_INLINE unsigned blocked_lanes(const typename Kind::Window& window) {
    const RayBits next_line = window.free(Kind::kAcross);
    const RayBits passable = hn::And(window.free(0), hn::And(next_line, Kind::Window::behind(next_line)));
    const RayBits next_place = hn::AndNot(Kind::Window::behind(Kind::after_diagonal()), Kind::after_diagonal());
    return lanes_with(RayTag(), hn::AndNot(passable, next_place), ~0ULL);
  }

  template <class Kind>
  HWY_INLINE unsigned follow(const typename Kind::Window& window, unsigned lanes, RayBits ahead) {
    return window.follow(lanes, ahead, goal_, [this](Cell cell, unsigned before, unsigned after) HWY_ATTR {
      found_.push({cell, before * Kind::quadrant_towards(-1) + after * Kind::quadrant_towards(1)});
    });
  }

  /// Follows the rays in `lanes`, which have come `reach` places from `corner`.
  template <bool Columns, int Down, int Right>
  HWY_NOINLINE void extend_rays(Cell corner, unsigned lanes, int reach) {
    using Kind = Rays<Columns, Down, Right>;
    for (; lanes != 0; reach += Kind::Window::kReach) {
      // No other lane has come here more cheaply than the first, and none is nearer to the goal by more than its
      // number.
      const Cell tip =
          Columns ? Cell{corner.row + Down * reach, corner.col} : Cell{corner.row, corner.col + Right * reach};
      const Cost estimate = estimate_at(tip) - (ray_count() - 1) * kStraight;
      if (estimate > limit_) {
        constexpr unsigned kWork = quadrant(Down, Right) | (Columns ? kRestOfColumns : kRestOfRows);
        return labels_.put_off({estimate, corner, source_, kWork, static_cast<std::uint8_t>(lanes), reach});
      }
      lanes = follow<Kind>(Kind::window(strips_, corner, reach), lanes, hn::Set(RayTag(), Kind::Window::bits_after(0)));
    }
  }

  Cell start_;
  Cell goal_;
  BitStrips strips_;
  Labels labels_;
  /// What the scans of one label have found. To queue it in one place keeps their code small.
  ScratchVector<Found> found_;

  /// The jump point from which the scan at hand set out.
  Labels::Index source_ = JumpLabel::kNone;
  Cell source_cell_;
  Cost source_cost_ = 0;
  Cost limit_ = 0;  ///< A scan with a higher estimate is put off.
};

}  // namespace

std::optional<Answer> run_jumps(const Grid& grid, Cell start, Cell goal, const Patience* patience, Context& context) {
  return JumpSearch(grid, start, goal, context).run(patience, context);
}

}  // namespace gridbench::octile::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::octile {

HWY_EXPORT(run_jumps);

std::optional<Answer> try_jumps(const Grid& grid, Cell start, Cell goal, const Patience* patience, Context& context) {
  return HWY_DYNAMIC_DISPATCH(run_jumps)(grid, start, goal, patience, context);
}

namespace {

Answer search(const Instance& instance, Context& context) {
  return *try_jumps(*instance.grid, instance.start, instance.goal, nullptr, context);
}

}  // namespace

Solver jps_solver() { return octile_solver<search>("jps", "jump point search, scanning several lines at a time"); }

}  // namespace gridbench::octile
#endif
