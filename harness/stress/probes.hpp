// The instances that a solver must handle, and those of them that `stress` tries: edge cases first, then random ones of
// all families that grow, among which the full-size ones come early.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/family.hpp"
#include "gridbench/problem.hpp"

namespace gridbench {

/// An instance that may yet break the problem's promises. Ends and sources matter only where a case places them.
struct Sketch {
  Grid grid;
  Cell start = {};
  Cell goal = {};
  std::vector<Cell> sources = {};  ///< Without any, the start is the one source.
};

inline Sketch sketch_of(const Instance& instance) {
  return {*instance.grid, instance.start, instance.goal, instance.sources};
}

Cell random_cell(const Grid& grid, Random& random);

struct Domain {
  Problem problem{};
  int largest_side = 1;
  bool keep_guarantees = true;
  bool solvable_only = false;

  int smallest_side() const;
  /// The sketch as an instance, changed as little as the guarantees need.
  Instance instance_of(Sketch sketch) const;
  /// This can cost a search, or a run of the problem's validator.
  bool contains(const Instance& instance) const;
};

/// Without `largest_side`, the contest's. Throws BadInput if the problem does not allow that side.
Domain domain_of(Problem problem, std::optional<int> largest_side, bool keep_guarantees, bool solvable_only);

struct NamedProbe {
  Instance instance;
  std::string name;         ///< A few letters, digits and dashes.
  std::string description;  ///< Such as "a 3x2 grid with no walls".
};

/// The domain need not contain any one of them. For any thread.
class Probes {
 public:
  Probes(Domain domain, const std::vector<Family>& families, std::uint64_t seed);

  const Domain& domain() const { return domain_; }

  /// The same, without the edge cases and the full-size ones.
  Probes only_random() const;

  /// Depends on the seed and `index` alone.
  Instance at(std::int64_t index) const;

  const std::vector<NamedProbe>& small_edge_cases() const { return small_edge_cases_; }
  /// The longest way, open ground, a single row and column, and each family, from corner to corner.
  std::size_t full_size_count() const;
  NamedProbe full_size(std::size_t place) const;

 private:
  Grid random_grid(std::int64_t index, Random& random) const;

  Domain domain_;
  std::vector<Family> families_;
  std::uint64_t seed_;
  std::vector<NamedProbe> small_edge_cases_;
  bool has_full_size_ = true;
};

}  // namespace gridbench
