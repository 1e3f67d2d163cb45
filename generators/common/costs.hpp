// The costs of generated grids.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "gridbench/family.hpp"

namespace gridbench {

/// A place in the range of costs, from the least at 0 to the greatest. Whole numbers give the same on every CPU.
using CostLevel = std::uint32_t;
/// A level for each cell, row after row.
using DrawLevels = std::function<std::vector<CostLevel>(const GridRequest&, Random&)>;

/// The options `min` and `max`. If both are whole, so are all costs. Otherwise costs have four digits or more.
class CostRange {
 public:
  static std::vector<Option> options(const std::string& usual_max);
  /// Throws BadInput for bad settings.
  explicit CostRange(const Options& options);

  bool is_plain() const { return least_ == 1 && greatest_ == 1; }
  /// Walls get a cost too, in case they are opened later.
  void give_costs(Grid& grid, const std::vector<CostLevel>& levels) const;

 private:
  double least_;
  double greatest_;
};

/// Each cell's level is independent of the others'.
std::vector<CostLevel> scattered_levels(const GridRequest& request, Random& random);

/// A family for `terrain` and `field`, whose density is that of scattered walls.
Family family_with_costs(std::string name, std::string summary, const std::vector<Option>& own_options,
                         std::function<DrawLevels(const Options&)> prepare);

}  // namespace gridbench
