// An array of costs from Python passes through here on every call, which must take less time than the search.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/value_bounds.cpp"
#include "problems/value_bounds.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::optional<ValueBounds> bounds_in_lanes(const double* values, std::size_t count) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr std::size_t kMostLanes = 8;
  const hn::CappedTag<double, kMostLanes> tag;
  const std::size_t lanes = hn::Lanes(tag);
  std::array<double, kMostLanes> held{};
  for (std::size_t lane = 0; lane < lanes; ++lane) held[lane] = values[count - 1 - std::min(lane, count - 1)];

  auto least = hn::LoadU(tag, held.data());
  auto greatest = least;
  auto are_whole = hn::Eq(hn::Floor(least), least);
  auto are_numbers = hn::Gt(least, hn::Set(tag, -kInfinity));
  // From the end, since that is what the cache still holds of values that were just written.
  for (std::size_t end = count / lanes * lanes; end > 0; end -= lanes) {
    const auto some = hn::LoadU(tag, values + end - lanes);
    least = hn::Min(least, some);
    greatest = hn::Max(greatest, some);
    are_whole = hn::And(are_whole, hn::Eq(hn::Floor(some), some));
    are_numbers = hn::And(are_numbers, hn::Gt(some, hn::Set(tag, -kInfinity)));
  }
  if (!hn::AllTrue(tag, are_numbers)) return std::nullopt;
  return ValueBounds{hn::GetLane(hn::MinOfLanes(tag, least)), hn::GetLane(hn::MaxOfLanes(tag, greatest)),
                     hn::AllTrue(tag, are_whole)};
}

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {

HWY_EXPORT(bounds_in_lanes);

std::optional<ValueBounds> bounds_of(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(bounds_in_lanes)(values.data(), values.size());
}

}  // namespace gridbench
#endif
