#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/terrain/parts/label_rows.cpp"
#include "solvers/terrain/parts/label_rows.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cmath>

#include "solvers/parts/lanes-inl.hpp"
#include "solvers/terrain/parts/labels.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::terrain::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void write_some_costs(Tag tag, const Units* labels, double start_of_lap, double units_per_cost,
                                 double cost_per_unit, double* costs) {
  const auto label = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Units, Tag>(), labels));
  const auto total = hn::Add(label, hn::Set(tag, start_of_lap));
  const auto cost =
      cost_per_unit != 0 ? hn::Mul(total, hn::Set(tag, cost_per_unit)) : hn::Div(total, hn::Set(tag, units_per_cost));
  const auto is_known = hn::And(hn::Gt(label, hn::Zero(tag)), hn::Lt(label, hn::Set(tag, Marks<Units>::kUnreached)));
  hn::StoreU(hn::IfThenElse(is_known, cost, hn::LoadU(tag, costs)), tag, costs);
}

void write_rows_of_costs(const LabelRows& rows, double start_of_lap, double units_per_cost, double* costs,
                         std::ptrdiff_t costs_per_row) {
  const auto write = [&](auto tag, const Units* labels, double* first, double cost_per_unit) HWY_ATTR {
    write_some_costs(tag, labels, start_of_lap, units_per_cost, cost_per_unit, first);
  };
  // A whole cost must come out whole. Multiplying does that only by a reciprocal as near as this.
  const double reciprocal = 1 / units_per_cost;
  const double cost_per_unit = std::abs(std::fma(reciprocal, units_per_cost, -1)) < 0x1p-54 ? reciprocal : 0;
  const hn::ScalableTag<double> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  const int cols = rows.cols;
  for (int row = 0; row < rows.rows; ++row, costs += costs_per_row) {
    const Units* labels = rows.first + row * rows.stride;
    int col = 0;
    for (; col + lanes <= cols; col += lanes) write(tag, labels + col, costs + col, cost_per_unit);
    for (; col < cols; ++col) write(hn::CappedTag<double, 1>(), labels + col, costs + col, cost_per_unit);
  }
}

/// The compiler makes vector code of this.
bool retire_rows(const LabelRows& rows) {
  using Mark = Marks<Units>;
  const int cols = rows.cols;
  Units labels_left = 0;
  for (int row = 0; row < rows.rows; ++row) {
    Units* labels = rows.first + row * rows.stride;
    for (int col = 0; col < cols; ++col) {
      const Units label = labels[col];
      const Units stays = -Units{label > Mark::kLap} & -Units{label != Mark::kUnreached};
      const Units retires = -Units{label > 0} & -Units{label <= Mark::kLap};
      labels[col] = (label - (stays & Mark::kLap)) | (retires & Mark::kRetired);
      labels_left |= stays;
    }
  }
  return labels_left != 0;
}

}  // namespace gridbench::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::terrain {

HWY_EXPORT(write_rows_of_costs);
HWY_EXPORT(retire_rows);

void write_costs(const LabelRows& labels, double start_of_lap, double units_per_cost, double* costs,
                 std::ptrdiff_t costs_per_row) {
  HWY_DYNAMIC_DISPATCH(write_rows_of_costs)(labels, start_of_lap, units_per_cost, costs, costs_per_row);
}

bool retire_lap(const LabelRows& labels) { return HWY_DYNAMIC_DISPATCH(retire_rows)(labels); }

}  // namespace gridbench::terrain
#endif
