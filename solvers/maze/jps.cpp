// Jump point search on a 4-connected grid: A* that queues only the cells where a shortest path may have to turn.
//
// Among equal paths it prefers the one that moves vertically as early as it can. So a horizontal move is followed by a
// vertical one only just past a wall. From such a jump point the search goes along the column, and sends a ray each way
// along the row from every cell on it. Only what the rays find is queued, and a vector holds the rays of several rows.
//
// A scan that leads away from the goal is put off until the search's estimate has risen to its own.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/maze/jps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/maze/parts/maze_solver.hpp"
#include "solvers/parts/jump_labels.hpp"
#include "solvers/parts/rays-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::maze::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

namespace {

using Labels = JumpLabels<0>;

/// A scan goes on while its estimate is at most this far above the search's.
constexpr int kSlack = 16;
static_assert(kSlack + 2 * (64 + kMostRays) < Labels::kBuckets, "one more window of rays stays inside the ring");

/// A label's work: the ways along its column and along its row, and for a scan that was put off one of two flags.
constexpr unsigned along_column(int down) { return down > 0 ? 2 : 1; }
constexpr unsigned along_row(int right) { return right > 0 ? 8 : 4; }
constexpr unsigned kAllWays = 15;
constexpr unsigned kRestOfColumn = 16;
constexpr unsigned kRestOfRows = 32;

class JumpSearch {
 public:
  JumpSearch(const Instance& instance, Context& context)
      : goal_(instance.goal),
        strips_(*instance.grid, BitStrips::Lines::rows, context),
        labels_({manhattan_distance(instance.start, goal_), instance.start, JumpLabel::kNone, kAllWays}, goal_,
                context) {}

  Answer run(Context& context) {
    while (const Labels::Index index = labels_.take()) {
      context.count_expanded();
      const JumpLabel label = labels_[index];
      source_ = label.work > kAllWays ? label.parent : index;
      source_cell_ = labels_[source_].cell;
      source_length_ = labels_[source_].estimate - manhattan_distance(source_cell_, goal_);
      limit_ = label.estimate + kSlack;
      if ((label.work & along_column(-1)) != 0) work_on<-1>(label);
      if ((label.work & along_column(1)) != 0) work_on<1>(label);
    }
    return labels_.goal().parent == JumpLabel::kNone ? Answer::no_way() : Answer::of_length(labels_.goal().estimate);
  }

 private:
  /// Of the path through the source and `cell`.
  HWY_INLINE std::int64_t estimate_at(Cell cell) const {
    return source_length_ + manhattan_distance(source_cell_, cell) + manhattan_distance(cell, goal_);
  }

  template <int Down>
  HWY_INLINE void work_on(const JumpLabel& label) {
    if (HWY_LIKELY(label.work < kRestOfRows)) {
      scan_column<Down>(label.cell, label.work);
    } else if ((label.work & along_row(1)) != 0) {
      follow_rays<Down, 1>(label.cell, label.lanes, label.reach);
    } else {
      follow_rays<Down, -1>(label.cell, label.lanes, label.reach);
    }
  }

  /// The rows from that of `corner` on, `reach` columns to its side.
  template <int Down, int Right>
  HWY_INLINE RayWindow<false, Right> window_at(Cell corner, int reach) {
    return {strips_, Down > 0 ? corner.row : corner.row - (ray_count() - 1), corner.col + Right * reach};
  }

  /// In its own row, `corner` sends only the rays that `work` names.
  template <int Down>
  HWY_INLINE void scan_column(Cell corner, unsigned work) {
    const unsigned own_lane = Down > 0 ? 1 : 1U << (ray_count() - 1);
    for (;; work = kAllWays) {
      const unsigned blocked = lanes_with(RayTag(), hn::Not(window_at<Down, 1>(corner, 0).free(Down)), 1);
      const unsigned lanes = lanes_up_to<Down>(blocked);
      const int rows_to_goal = (goal_.row - corner.row) * Down;
      if (corner.col == goal_.col && rows_to_goal >= 0 && rows_to_goal < std::popcount(lanes))
        return labels_.offer({estimate_at(goal_), goal_, source_});
      follow_rays<Down, -1>(corner, (work & along_row(-1)) != 0 ? lanes : lanes ^ own_lane, 0);
      follow_rays<Down, 1>(corner, (work & along_row(1)) != 0 ? lanes : lanes ^ own_lane, 0);
      if (blocked != 0) return;

      corner.row += Down * ray_count();
      const std::int64_t estimate = estimate_at(corner);
      if (estimate >= labels_.goal().estimate) return;
      constexpr unsigned kWork = along_column(Down) | along_row(-1) | along_row(1) | kRestOfColumn;
      if (estimate > limit_) return labels_.put_off({estimate, corner, source_, kWork});
    }
  }

  /// Follows the rays in `lanes`, which have come `reach` columns from `corner`.
  template <int Down, int Right>
  HWY_INLINE void follow_rays(Cell corner, unsigned lanes, int reach) {
    using Window = RayWindow<false, Right>;
    const auto offer = [this](Cell cell, unsigned above, unsigned below) HWY_ATTR {
      const unsigned work = above * along_column(-1) + below * along_column(1) + along_row(Right);
      labels_.offer({estimate_at(cell), cell, source_, static_cast<std::uint8_t>(work)});
    };
    while (lanes != 0) {
      lanes =
          window_at<Down, Right>(corner, reach).follow(lanes, hn::Set(RayTag(), Window::bits_after(0)), goal_, offer);
      reach += Window::kReach;
      // No lane has a lower estimate than that of the corner's row.
      const std::int64_t estimate = estimate_at({corner.row, corner.col + Right * reach});
      constexpr unsigned kWork = along_column(Down) | along_row(Right) | kRestOfRows;
      if (lanes != 0 && estimate > limit_)
        return labels_.put_off({estimate, corner, source_, kWork, static_cast<std::uint8_t>(lanes), reach});
    }
  }

  Cell goal_;
  BitStrips strips_;
  Labels labels_;

  /// The jump point from which the scan at hand set out.
  Labels::Index source_ = JumpLabel::kNone;
  Cell source_cell_;
  std::int64_t source_length_ = 0;
  std::int64_t limit_ = 0;  ///< A scan with a higher estimate is put off.
};

}  // namespace

Answer run_jumps(const Instance& instance, Context& context) { return JumpSearch(instance, context).run(context); }

}  // namespace gridbench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::maze {

HWY_EXPORT(run_jumps);

namespace {

Answer search(const Instance& instance, Context& context) { return HWY_DYNAMIC_DISPATCH(run_jumps)(instance, context); }

}  // namespace

Solver jps_solver() {
  Solver solver = maze_solver<search>("jps", "jump point search, scanning several rows at a time");
  solver.problems = {Problem::distance};
  return solver;
}

}  // namespace gridbench::maze
#endif
