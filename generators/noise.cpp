// Each cell's cost is drawn by itself, evenly from the range.
#include "generators/common/costs.hpp"

namespace gridbench::families {

Family noise_family() {
  return family_with_costs("noise", "costs scattered independently", {},
                           [](const Options&) { return scattered_levels; });
}

}  // namespace gridbench::families
