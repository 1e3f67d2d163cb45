// Takes an instance's ends or sources away from the corners.
#pragma once

#include <optional>
#include <vector>

#include "generators/common/tile_flood.hpp"
#include "gridbench/family.hpp"

namespace gridbench {

/// Moves each end to a random cell that it is joined to, so there is a way afterwards exactly if there was one before.
/// Ends that were apart stay apart.
void scatter_ends(Instance& instance, Random& random);

/// The same choice of ends, for a grid that gets many pairs. It is quicker, and uses other random numbers.
class RandomEnds {
 public:
  explicit RandomEnds(const Instance& instance);

  /// The two differ, unless they have only one cell to lie on.
  void place(Instance& instance, Random& random) const;

 private:
  /// The cells that are joined to an end. If that is a wall, it alone.
  class Area {
   public:
    Area(const Grid& grid, Cell end);

    bool contains(Cell cell) const { return flood_.reached(cell); }
    int size() const { return cells_before_.back(); }
    Cell cell(int number) const;

   private:
    TileFlood flood_;
    std::vector<Patch> patches_;
    std::vector<int> cells_before_;  ///< For each patch, and for the end.
  };

  Area starts_;
  std::optional<Area> goals_;  ///< Empty if they are the same cells.
};

/// Puts `count` sources on different random cells, of those joined to the top left as far as there are enough.
/// It opens a wall that gets one.
void scatter_sources(Instance& instance, int count, Random& random);

}  // namespace gridbench
