// The instances that `stress` tries: edge cases first, then random ones of all families that grow.
#pragma once

#include <cstdint>
#include <vector>

#include "gridbench/family.hpp"

namespace gridbench {

/// The instances that a solver under test must handle.
struct Domain {
  Problem problem = Problem::route;
  int largest_side = 1;
  bool keep_guarantees = true;

  int smallest_side() const;
  /// `grid` as an instance, changed as little as the guarantees need.
  Instance admit(Grid grid) const;
};

class Probes {
 public:
  Probes(Domain domain, const std::vector<Family>& families, std::uint64_t seed);

  /// Depends on the seed and `index` alone. For any thread.
  Instance at(std::int64_t index) const;

 private:
  Grid random_grid(std::int64_t index, Random& random) const;

  Domain domain_;
  std::vector<Family> families_;
  std::uint64_t seed_;
  std::vector<Instance> small_edge_cases_;
};

}  // namespace gridbench
