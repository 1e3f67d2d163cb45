// An array of costs from Python passes through here on every call, which must take less time than the search.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/vector_passes.cpp"
#include "problems/vector_passes.hpp"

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

/// Calls `visit` with a tag and a place, for whole vectors and then for single lanes.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t count, const Visit& visit) {
  const hn::ScalableTag<double> tag;
  std::size_t place = 0;
  for (; place + hn::Lanes(tag) <= count; place += hn::Lanes(tag)) visit(tag, place);
  for (; place < count; ++place) visit(hn::CappedTag<double, 1>(), place);
}

void widen_in_lanes(const float* floats, std::size_t count, double* target) {
  for_each_vector(count, [=](auto tag, std::size_t place) HWY_ATTR {
    hn::StoreU(hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, decltype(tag)>(), floats + place)), tag, target + place);
  });
}

bool narrow_in_lanes(const double* doubles, std::size_t count, float* target) {
  using Float = std::numeric_limits<float>;
  bool are_ordinary = true;
  for_each_vector(count, [&are_ordinary, doubles, target](auto tag, std::size_t place) HWY_ATTR {
    const hn::Rebind<float, decltype(tag)> float_tag;
    const auto some = hn::LoadU(tag, doubles + place);
    hn::StoreU(hn::DemoteTo(float_tag, some), float_tag, target + place);
    const auto within = hn::And(hn::Ge(some, hn::Set(tag, Float::min())), hn::Le(some, hn::Set(tag, 0x1p24)));
    const auto at_an_end = hn::Or(hn::Eq(some, hn::Zero(tag)), hn::Eq(some, hn::Set(tag, Float::infinity())));
    are_ordinary &= hn::AllTrue(tag, hn::Or(within, at_an_end));
  });
  return are_ordinary;
}

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {

HWY_EXPORT(bounds_in_lanes);
HWY_EXPORT(widen_in_lanes);
HWY_EXPORT(narrow_in_lanes);

std::optional<ValueBounds> bounds_of(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(bounds_in_lanes)(values.data(), values.size());
}

void widen(std::span<const float> floats, double* target) {
  HWY_DYNAMIC_DISPATCH(widen_in_lanes)(floats.data(), floats.size(), target);
}

bool narrow(std::span<const double> doubles, float* target) {
  return HWY_DYNAMIC_DISPATCH(narrow_in_lanes)(doubles.data(), doubles.size(), target);
}

}  // namespace gridbench
#endif
