#include "harness/stress/patterns.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "problems/definition.hpp"
#include "problems/shortest/flood.hpp"

namespace gridbench {
namespace {

template <class IsWall>
Grid grid_of(Size size, IsWall is_wall) {
  Grid grid(size.rows, size.cols);
  for (int row = 0; row < size.rows; ++row) {
    for (int col = 0; col < size.cols; ++col) {
      if (is_wall(Cell{row, col})) grid.set_wall({row, col});
    }
  }
  return grid;
}

int depth_of(Cell cell, Size size) {
  return std::min({cell.row, cell.col, size.rows - 1 - cell.row, size.cols - 1 - cell.col});
}

bool is_wall_of_snake(Cell cell, Size size) {
  return cell.row % 2 == 1 && cell.col != (cell.row % 4 == 1 ? size.cols - 1 : 0);
}

/// Diagonal walls, which are open at the top right and the bottom left in turn.
bool is_wall_of_zigzag(Cell cell, Size size) {
  const int diagonal = cell.row + cell.col;
  const bool is_gap =
      diagonal % 6 == 2 ? cell.row == 0 || cell.col == size.cols - 1 : cell.col == 0 || cell.row == size.rows - 1;
  return diagonal % 3 == 2 && !is_gap;
}

/// A cross through the middle, with such a tree in each quarter. Many of its cells are equally far from the centre.
bool is_wall_of_tree(Cell cell, Size size) {
  while (size.rows > 2 && size.cols > 2) {
    const Cell centre{size.rows / 2, size.cols / 2};
    const Size quarter{cell.row < centre.row ? centre.row : size.rows - centre.row - 1,
                       cell.col < centre.col ? centre.col : size.cols - centre.col - 1};
    const Cell inside{cell.row < centre.row ? centre.row - 1 - cell.row : cell.row - centre.row - 1,
                      cell.col < centre.col ? centre.col - 1 - cell.col : cell.col - centre.col - 1};
    const bool is_on_bar = cell.row == centre.row && inside.col <= quarter.cols / 2;
    const bool is_on_upright = inside.col == quarter.cols / 2 && inside.row <= quarter.rows / 2;
    if (is_on_bar || is_on_upright) return false;
    if (cell.row == centre.row || cell.col == centre.col) return true;
    cell = inside;
    size = quarter;
  }
  return true;
}

Grid draw_scattered(Size size, double density, Random& random) {
  return grid_of(size, [&](Cell) { return random.chance(density); });
}

Grid draw_tiles(Size size, double density, Random& random) {
  constexpr int kLargestTile = 6;
  const Grid tile =
      draw_scattered({2 + random.below(kLargestTile - 1), 2 + random.below(kLargestTile - 1)}, density, random);
  return grid_of(size, [&](Cell cell) { return !tile.is_free({cell.row % tile.rows(), cell.col % tile.cols()}); });
}

/// Rectangles over one another, each of walls or of free cells, or only its outline.
Grid draw_blocks(Size size, double density, Random& random) {
  Grid grid(size.rows, size.cols, random.chance(density) ? Grid::Fill::walls : Grid::Fill::free);
  const auto count = static_cast<int>(std::pow(size.rows + size.cols, random.fraction())) + 1;
  for (int block = 0; block < count; ++block) {
    const auto side = [&](int most) {
      return 1 + random.below(std::max(most / static_cast<int>(std::sqrt(block + 1)), 1));
    };
    const Size sides{side(size.rows), side(size.cols)};
    const Cell corner{random.below(size.rows - sides.rows + 1), random.below(size.cols - sides.cols + 1)};
    const bool is_wall = random.chance(0.5);
    const bool is_outline = random.chance(0.5);
    for (Cell inside; inside.row < sides.rows; ++inside.row) {
      for (inside.col = 0; inside.col < sides.cols; ++inside.col) {
        const Cell cell{corner.row + inside.row, corner.col + inside.col};
        if (!is_outline || depth_of(inside, sides) == 0) is_wall ? grid.set_wall(cell) : grid.set_free(cell);
      }
    }
  }
  return grid;
}

Grid draw_flawed(Size size, double /*density*/, Random& random) {
  const auto regular = std::ranges::count(patterns(), nullptr, &Pattern::draw);
  const Pattern& pattern = patterns()[random.below(static_cast<int>(regular))];
  const bool is_negative = random.chance(0.3);
  const bool is_mirrored = random.chance(0.5);
  Grid grid = grid_of(size, [&](Cell cell) {
    return pattern.has_wall({cell.row, is_mirrored ? size.cols - 1 - cell.col : cell.col}, size) != is_negative;
  });
  const auto flaws = static_cast<int>(std::pow(1 + static_cast<double>(grid.cell_count()) / 8, random.fraction()));
  for (int flaw = 0; flaw < flaws; ++flaw) {
    const Cell cell = random_cell(grid, random);
    grid.is_free(cell) ? grid.set_wall(cell) : grid.set_free(cell);
  }
  return grid;
}

/// The regular ones come first.
constexpr auto kPatterns = std::to_array<Pattern>({
    {"open", "no walls", [](Cell, Size) { return false; }},
    {"solid", "as many walls as there can be", [](Cell, Size) { return true; }},
    {"bar-across", "a wall across the middle", [](Cell cell, Size size) { return cell.row == size.rows / 2; }},
    {"bar-down", "a wall down the middle", [](Cell cell, Size size) { return cell.col == size.cols / 2; }},
    {"snake", "one corridor that winds through every row", is_wall_of_snake},
    {"pillars", "pillars", [](Cell cell, Size) { return cell.row % 2 == 1 && cell.col % 2 == 1; }},
    {"diagonal", "a diagonal wall",
     [](Cell cell, Size size) { return cell.row + cell.col == (size.rows + size.cols) / 2 - 1; }},
    {"checkerboard", "a wall on every other cell", [](Cell cell, Size) { return (cell.row + cell.col) % 2 == 1; }},
    {"upright-snake", "one corridor that winds through every column",
     [](Cell cell, Size size) {
       return is_wall_of_snake({cell.col, cell.row}, {size.cols, size.rows});
     }},
    {"stripes", "a wall along every other row", [](Cell cell, Size) { return cell.row % 2 == 1; }},
    {"upright-stripes", "a wall along every other column", [](Cell cell, Size) { return cell.col % 2 == 1; }},
    {"rings", "rings of walls inside one another", [](Cell cell, Size size) { return depth_of(cell, size) % 2 == 1; }},
    {"frame", "walls only along its edge", [](Cell cell, Size size) { return depth_of(cell, size) == 0; }},
    {"island", "free cells only along its edge", [](Cell cell, Size size) { return depth_of(cell, size) > 0; }},
    {"mesh", "walls round each free cell", [](Cell cell, Size) { return cell.row % 2 == 0 || cell.col % 2 == 0; }},
    {"comb", "a dead end in every other column", [](Cell cell, Size) { return cell.row > 0 && cell.col % 2 == 1; }},
    {"zigzag", "one corridor that turns at every step", is_wall_of_zigzag},
    {"triangle", "walls above its diagonal", [](Cell cell, Size) { return cell.col > cell.row + 1; }},
    {"tree", "a corridor that forks again and again", is_wall_of_tree},
    {"scattered", "scattered walls", nullptr, draw_scattered},
    {"tiles", "one small tile repeated", nullptr, draw_tiles},
    {"blocks", "random rectangles", nullptr, draw_blocks},
    {"flawed", "a regular pattern in which some cells are changed", nullptr, draw_flawed},
});

constexpr auto kPlacingsInWords = std::to_array<std::string_view>({
    "from the top left to the bottom right",
    "from the bottom right to the top left",
    "from the top right to the bottom left",
    "from the bottom left to the top right",
    "between the ends of a long way",
    "between two cells of one room",
    "between two random cells",
    "from the centre to a corner",
    "from a random cell to a corner",
    "between two cells of one row",
    "between two cells of one column",
    "between two neighbours",
    "from a cell to itself",
});

/// A wall only if free cells are rare.
Cell likely_free_cell(const Grid& grid, Random& random) {
  constexpr int kMostDraws = 50;
  Cell cell = random_cell(grid, random);
  for (int draw = 0; draw < kMostDraws && !grid.is_free(cell); ++draw) cell = random_cell(grid, random);
  return cell;
}

/// A cell that `from` has a way to: one of the farthest, or else one at any distance.
Cell cell_joined_to(Cell from, bool is_farthest, const Grid& grid, Random& random) {
  Cell chosen = from;
  for (PlainFlood flood(grid, {from}); flood.spread();) {
    if (is_farthest || random.below(static_cast<int>(flood.radius())) == 0)
      chosen = flood.frontier()[random.below(static_cast<int>(flood.frontier().size()))];
  }
  return chosen;
}

}  // namespace

Cell random_cell(const Grid& grid, Random& random) { return {random.below(grid.rows()), random.below(grid.cols())}; }

std::span<const Pattern> patterns() { return kPatterns; }
const Pattern& pattern_named(std::string_view name) { return *std::ranges::find(kPatterns, name, &Pattern::name); }
const Pattern& random_pattern(Random& random) { return kPatterns.at(random.below(kPatterns.size())); }

Grid patterned(Problem problem, Size size, const Pattern& pattern, double density, Random& random) {
  if (pattern.draw != nullptr) return pattern.draw(size, density, random);
  const int margin = traits_of(problem).ring;
  return grid_of(size, [&](Cell cell) {
    return pattern.has_wall({cell.row - margin, cell.col - margin}, {size.rows - 2 * margin, size.cols - 2 * margin});
  });
}

Placing random_placing(Random& random) {
  constexpr std::array kCommon{Placing::corners, Placing::farthest, Placing::joined, Placing::anywhere};
  return random.chance(0.5) ? kCommon.at(random.below(kCommon.size()))
                            : static_cast<Placing>(random.below(kPlacingsInWords.size()));
}

std::string_view in_words(Placing placing) { return kPlacingsInWords.at(static_cast<std::size_t>(placing)); }

std::pair<Cell, Cell> place_ends(Placing placing, const Grid& grid, Random& random) {
  const Cell last{grid.rows() - 1, grid.cols() - 1};
  const Cell corner{random.below(2) * last.row, random.below(2) * last.col};
  const std::pair any{random_cell(grid, random), random_cell(grid, random)};
  const Cell free = likely_free_cell(grid, random);
  switch (placing) {
    case Placing::corners: return {{}, last};
    case Placing::backwards: return {last, {}};
    case Placing::leftwards: return {{0, last.col}, {last.row, 0}};
    case Placing::upwards: return {{last.row, 0}, {0, last.col}};
    case Placing::farthest: {
      const Cell start = cell_joined_to(free, true, grid, random);
      return {start, cell_joined_to(start, true, grid, random)};
    }
    case Placing::joined: return {free, cell_joined_to(free, false, grid, random)};
    case Placing::anywhere: return any;
    case Placing::from_centre: return {{grid.rows() / 2, grid.cols() / 2}, corner};
    case Placing::to_corner: return {free, corner};
    case Placing::same_row: return {free, {free.row, any.first.col}};
    case Placing::same_column: return {free, {any.first.row, free.col}};
    case Placing::neighbours: {
      const Cell next = kMazeMoves[random.below(kMazeMoves.size())].from(free);
      return {free, {std::clamp(next.row, 0, last.row), std::clamp(next.col, 0, last.col)}};
    }
    case Placing::same_cell: break;
  }
  return {free, free};
}

}  // namespace gridbench
