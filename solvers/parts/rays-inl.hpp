// The straight scans of a jump point search, several at once: a lane for each of some neighbouring lines.
//
// A ray stops at a wall, or at a jump point: a cell beside which a wall has just ended, so that a path may have to
// turn.
#if defined(GRIDBENCH_RAYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDBENCH_RAYS_INL
#undef GRIDBENCH_RAYS_INL
#else
#define GRIDBENCH_RAYS_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

#include "solvers/parts/bit_strips.hpp"
#include "solvers/parts/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

constexpr int kMostRays = 8;
using RayTag = hn::CappedTag<std::uint64_t, kMostRays>;
using RayBits = hn::Vec<RayTag>;

HWY_INLINE int ray_count() { return static_cast<int>(hn::Lanes(RayTag())); }

/// 64 places of ray_count() lines, which are columns or rows. The rays go towards higher places if `Along` is 1, and
/// towards lower ones if it is -1. The first place is one that they have passed, so a window takes them kReach on.
template <bool Columns, int Along>
class RayWindow {
 public:
  static constexpr int kReach = 63;

  /// The bit of the place that lies `distance` after the first.
  static constexpr std::uint64_t bit_at(int distance) {
    return std::uint64_t{1} << (Along > 0 ? distance : 63 - distance);
  }
  /// The bits of all places after that one.
  static constexpr std::uint64_t bits_after(int distance) {
    return Along > 0 ? ~std::uint64_t{1} << distance : bit_at(distance) - 1;
  }
  /// Each place gets the bit of the place before it.
  static HWY_INLINE RayBits behind(RayBits bits) { return Along > 0 ? hn::Add(bits, bits) : hn::ShiftRight<1>(bits); }

  HWY_INLINE RayWindow(BitStrips& strips, int first_line, int first_place)
      : first_line_(first_line), first_place_(first_place) {
    const int lowest = Along > 0 ? first_place : first_place - kReach;
    words_ = strips.words_at<Columns>(first_line - 1, ray_count() + 2, lowest) + 1;
    pitch_ = strips.pitch<Columns>();
    shift_ = lowest & 63;
  }

  /// The free cells of each lane's own line if `side` is 0, and else of the line before or after it.
  HWY_INLINE RayBits free(int side) const {
    return shift_right_with(hn::LoadU(RayTag(), words_ + side), hn::LoadU(RayTag(), words_ + pitch_ + side), shift_);
  }

  /// Follows the rays in `lanes` over the places in `ahead`. Calls `found(cell, turns_before, turns_after)` for each
  /// that comes to a jump point or to `goal`, and returns the lanes whose rays go on.
  template <class Found>
  HWY_INLINE unsigned follow(unsigned lanes, RayBits ahead, Cell goal, const Found& found) const {
    const RayTag tag;
    const RayBits own = free(0);
    const RayBits before = hn::AndNot(behind(free(-1)), free(-1));
    const RayBits after = hn::AndNot(behind(free(1)), free(1));
    RayBits turns = hn::Or(before, after);
    if (const int lane = (Columns ? goal.col : goal.row) - first_line_;
        HWY_UNLIKELY(static_cast<unsigned>(lane) < hn::Lanes(tag))) {
      const int distance = ((Columns ? goal.row : goal.col) - first_place_) * Along;
      if (distance >= 0 && distance <= kReach) {
        const auto in_lane = hn::Eq(hn::Iota(tag, 0), hn::Set(tag, lane));
        turns = hn::Or(turns, hn::IfThenElseZero(in_lane, hn::Set(tag, bit_at(distance))));
      }
    }
    const RayBits walls = hn::AndNot(own, ahead);
    const RayBits points = hn::And(hn::And(own, ahead), turns);
    const RayBits stops = hn::Or(walls, points);

    // The two sets share no bit, so the larger number has the highest. Likewise the lowest bit is the one of `-stops`.
    unsigned hits = lanes & (Along > 0 ? lanes_with(tag, hn::And(points, hn::Sub(hn::Zero(tag), stops)), ~0ULL)
                                       : lanes_of(tag, hn::Gt(points, walls)));
    if (hits != 0) {
      alignas(64) std::uint64_t words[3][kMostRays];
      hn::Store(points, tag, words[0]);
      hn::Store(before, tag, words[1]);
      hn::Store(after, tag, words[2]);
      do {
        const int lane = std::countr_zero(hits);
        const int bit = Along > 0 ? std::countr_zero(words[0][lane]) : 63 - std::countl_zero(words[0][lane]);
        const int line = first_line_ + lane;
        const int place = first_place_ + (Along > 0 ? bit : bit - kReach);
        found(Columns ? Cell{place, line} : Cell{line, place}, static_cast<unsigned>(words[1][lane] >> bit & 1),
              static_cast<unsigned>(words[2][lane] >> bit & 1));
        hits &= hits - 1;
      } while (hits != 0);
    }
    return lanes & ~lanes_with(tag, stops, ~0ULL);
  }

 private:
  int first_line_;
  int first_place_;
  const std::uint64_t* words_;
  std::ptrdiff_t pitch_;
  int shift_;
};

/// Of the lanes in the order that `Across` gives, those up to the first in `blocked`, or all if it is empty.
template <int Across>
HWY_INLINE unsigned lanes_up_to(unsigned blocked) {
  const unsigned all = (1U << ray_count()) - 1;
  return all & (Across > 0 ? blocked ^ (blocked - 1) : ~0U << (31 - std::countl_zero(blocked | 1)));
}

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
