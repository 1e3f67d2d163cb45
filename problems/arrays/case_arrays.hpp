// Arrays as instances and back: the one conversion under .npz files and gridbench/arrays.hpp.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gridbench/arrays.hpp"

namespace gridbench {

/// An array that cases are made of.
struct CaseKey {
  std::string_view name;
  std::size_t axes;  ///< For one case.
  std::string_view shapes;
};
inline constexpr std::array<CaseKey, 6> kCaseKeys{{{"walls", 2, "(H, W) or (N, H, W)"},
                                                   {"costs", 2, "(H, W) or (N, H, W)"},
                                                   {"start", 1, "(2,) or (N, 2)"},
                                                   {"goal", 1, "(2,) or (N, 2)"},
                                                   {"sources", 2, "(H, W) or (N, H, W), as the grid has"},
                                                   {"source_cells", 2, "(K, 2) or (N, K, 2)"}}};

/// Makes instances of arrays that may come piece by piece. Every member throws BadInput.
class CaseArrays {
 public:
  /// Checks the keys, the types and the shapes, and looks at no element.
  CaseArrays(Problem problem, const ArrayViews& whole);

  std::int64_t count() const { return count_; }

  /// The next `count`. In `arrays`, those with the first axis start at the first of these cases.
  std::vector<Instance> next(const ArrayViews& arrays, std::int64_t count);

 private:
  Problem problem_;
  std::int64_t count_ = 1;
  std::int64_t done_ = 0;
  std::shared_ptr<const Grid> shared_grid_;
};

/// The two halves of case_arrays().
Arrays grid_arrays(std::span<const Instance> instances);
Arrays end_arrays(std::span<const Instance> instances);
/// grid_arrays() without the first axis, for cases that all have this grid.
Arrays shared_grid_array(const Instance& instance);

/// Throws BadInput unless the two can stand in one array.
void check_same_size(const Grid& first, const Grid& other);

/// Whether a float32 is near enough to stand for a cost: it is not if it would change a whole number, or lose more than
/// its usual digits.
inline bool suits_float32(double cost) {
  using Float32 = std::numeric_limits<float>;
  const double size = std::abs(cost);
  if (size <= 0x1p24) return size >= Float32::min() || size == 0;
  if (size > Float32::max()) return std::isinf(size);
  return static_cast<float>(cost) == cost || cost != std::floor(cost);
}

/// With each cost that suits one rounded to a float32.
Grid with_float32_costs(Grid grid);

}  // namespace gridbench
