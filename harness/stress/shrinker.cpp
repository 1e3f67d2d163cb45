#include "harness/stress/shrinker.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "problems/cases/case_label.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct Span {
  int begin = 0;
  int size = 0;

  int skipped(int index) const { return index < begin ? index : index + size; }
  /// Where `index` is once the span is gone. One inside it goes to the next after it.
  int closed_up(int index) const { return index < begin ? index : std::max(index - size, begin); }
};

Sketch without(const Sketch& sketch, Span rows, Span cols) {
  Grid smaller(sketch.grid.rows() - rows.size, sketch.grid.cols() - cols.size);
  for (int row = 0; row < smaller.rows(); ++row) {
    for (int col = 0; col < smaller.cols(); ++col) {
      if (!sketch.grid.is_free({rows.skipped(row), cols.skipped(col)})) smaller.set_wall({row, col});
    }
  }
  const auto moved = [&](Cell end) {
    return Cell{std::min(rows.closed_up(end.row), smaller.rows() - 1),
                std::min(cols.closed_up(end.col), smaller.cols() - 1)};
  };
  const Cell start = moved(sketch.start);
  const Cell goal = moved(sketch.goal);
  return {std::move(smaller), start, goal};
}

std::vector<Cell> walls_of(const Grid& grid) {
  std::vector<Cell> walls;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!grid.is_free({row, col})) walls.push_back({row, col});
    }
  }
  return walls;
}

std::pair<std::int64_t, std::size_t> complexity_of(const Grid& grid) {
  return {grid.cell_count(), walls_of(grid).size()};
}

/// Spans of `size` that cover a side.
std::vector<Span> spans_along(int side, int size) {
  std::vector<Span> spans;
  for (int begin = 0; begin < side; begin += size) spans.push_back({std::min(begin, side - size), size});
  return spans;
}

class Shrinker {
 public:
  Shrinker(Instance failing, const Domain& domain, const ShrinkOracle& oracle)
      : best_(std::move(failing)), domain_(domain), oracle_(oracle) {}

  void run() {
    for (bool shrank = true; shrank && !oracle_.time_is_up();) {
      shrank = cut_lines();
      shrank = free_walls() || shrank;
      shrank = shrank || cut_lines_and_flip();
    }
  }

 private:
  using Change = std::function<Sketch()>;
  using Cut = std::pair<Span, Span>;

  const Grid& grid() const { return *best_.grid; }
  Sketch sketch() const { return {grid(), best_.start, best_.goal}; }

  std::vector<Cut> cuts_of(int size) const {
    const auto fits = [&](int side) { return side - size >= domain_.smallest_side(); };
    const std::vector<Span> rows = fits(grid().rows()) ? spans_along(grid().rows(), size) : std::vector<Span>();
    const std::vector<Span> cols = fits(grid().cols()) ? spans_along(grid().cols(), size) : std::vector<Span>();
    std::vector<Cut> cuts;
    if (!traits_of(domain_.problem).square) {
      for (const Span span : rows) cuts.emplace_back(span, Span{});
      for (const Span span : cols) cuts.emplace_back(Span{}, span);
    }
    // A square must lose as many rows as columns, and so may a maze that fails only while it is square.
    constexpr std::size_t kMostPairs = 100;
    const bool every_pair = rows.size() * cols.size() <= kMostPairs;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t col = 0; col < cols.size(); ++col) {
        if (every_pair || row == col) cuts.emplace_back(rows[row], cols[col]);
      }
    }
    return cuts;
  }

  bool cut_lines() {
    // On a large grid, one place to cut is much like the next, and each try is slow.
    constexpr std::size_t kMostTries = 24;
    constexpr std::int64_t kCellsToTryEveryCut = 400;
    bool shrank = false;
    for (auto size = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(grid().rows(), grid().cols()))));
         size > 0;) {
      const std::vector<Cut> cuts = cuts_of(size);
      const std::size_t stride = grid().cell_count() <= kCellsToTryEveryCut ? 1 : cuts.size() / kMostTries + 1;
      std::vector<Change> changes;
      for (std::size_t index = 0; index < cuts.size(); index += stride) {
        changes.emplace_back([this, cut = cuts[index]] { return without(sketch(), cut.first, cut.second); });
      }
      if (adopt_first_failing(changes)) {
        shrank = true;
      } else {
        size /= 2;
      }
    }
    return shrank;
  }

  bool free_walls() {
    bool shrank = false;
    std::vector<Cell> walls = walls_of(grid());
    for (std::size_t size = walls.size(); size > 0 && !oracle_.time_is_up();) {
      std::vector<Change> changes;
      for (std::size_t begin = 0; begin < walls.size(); begin += size) {
        changes.emplace_back([&, begin] {
          Sketch freer = sketch();
          for (std::size_t index = begin; index < std::min(begin + size, walls.size()); ++index)
            freer.grid.set_free(walls[index]);
          return freer;
        });
      }
      if (adopt_first_failing(changes)) {
        shrank = true;
        walls = walls_of(grid());
      } else {
        size /= 2;
      }
    }
    return shrank;
  }

  /// Where no cut alone keeps the failure, a cut and one changed cell often do. That is many tries, so it is only for
  /// a grid that is nearly small enough to read at a glance.
  bool cut_lines_and_flip() {
    constexpr std::int64_t kSmallEnough = 25;
    constexpr std::int64_t kTooLarge = 100;
    if (grid().cell_count() <= kSmallEnough || grid().cell_count() > kTooLarge) return false;
    std::vector<Change> changes;
    for (const Cut& cut : cuts_of(1)) {
      const Sketch smaller = without(sketch(), cut.first, cut.second);
      for (int index = 0; index < smaller.grid.cell_count(); ++index) {
        changes.emplace_back([smaller, cell = Cell{index / smaller.grid.cols(), index % smaller.grid.cols()}] {
          Sketch flipped = smaller;
          flipped.grid.is_free(cell) ? flipped.grid.set_wall(cell) : flipped.grid.set_free(cell);
          return flipped;
        });
      }
    }
    constexpr std::size_t kMostTries = 300;
    Random random(hash_of(grid()));
    for (std::size_t index = changes.size(); index > 1; --index)
      std::swap(changes[index - 1], changes[random.below(static_cast<int>(index))]);
    changes.resize(std::min(changes.size(), kMostTries));
    return adopt_first_failing(changes);
  }

  bool adopt_first_failing(const std::vector<Change>& changes) {
    const auto complexity = complexity_of(grid());
    std::vector<Instance> candidates;
    for (std::size_t next = 0; next < changes.size() && !oracle_.time_is_up(); candidates.clear()) {
      while (next < changes.size() && candidates.size() < oracle_.candidates_at_once) {
        Instance candidate = domain_.instance_of(changes[next++]());
        if (complexity_of(*candidate.grid) < complexity && tried_.insert(hash_of(candidate)).second) {
          candidates.push_back(std::move(candidate));
        }
      }
      if (const auto failing = oracle_.first_failing(candidates)) {
        for (std::size_t later = *failing + 1; later < candidates.size(); ++later)
          tried_.erase(hash_of(candidates[later]));
        best_ = candidates[*failing];
        return true;
      }
    }
    return false;
  }

  Instance best_;
  const Domain& domain_;
  const ShrinkOracle& oracle_;
  std::set<std::uint64_t> tried_;
};

}  // namespace

void shrink(Instance failing, const Domain& domain, const ShrinkOracle& oracle) {
  Shrinker(std::move(failing), domain, oracle).run();
}

}  // namespace gridbench
