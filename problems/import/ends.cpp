// Where the one query on an imported grid starts and ends, and what is not ground because it lies outside the maze.
//
// A maze's outline is the convex hull of its walls, so it may be round or jagged, and its margin of any width. The hull
// touches a wall at each of its corners, so no way leads round the maze inside it.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "problems/import/import.hpp"
#include "problems/maps/open_area.hpp"

namespace gridbench {
namespace {

/// A run of free cells in a border. In a picture, a door is many pixels wide.
using Opening = std::vector<Cell>;

std::pair<int, int> reading_order(Cell cell) { return {cell.row, cell.col}; }
std::string as_flag_value(Cell cell) { return fmt::format("{},{}", cell.row, cell.col); }
int steps_between(Cell one, Cell other) { return std::abs(one.row - other.row) + std::abs(one.col - other.col); }

/// Of two middles, the one that comes first in reading.
Cell middle_of(const Opening& opening) {
  return std::ranges::min(opening[(opening.size() - 1) / 2], opening[opening.size() / 2], {}, reading_order);
}

/// A convex region: the first and the last column of each of its rows.
struct Outline {
  int top = 0;
  std::vector<int> left;
  std::vector<int> right;

  int height() const { return static_cast<int>(left.size()); }
  int width() const { return std::ranges::max(right) - std::ranges::min(left) + 1; }
  bool contains(Cell cell) const {
    const int row = cell.row - top;
    return row >= 0 && row < height() && cell.col >= left[row] && cell.col <= right[row];
  }

  /// Clockwise from the top left. A single row or column is a line with two ends.
  std::vector<Cell> border() const {
    std::vector<Cell> cells;
    const auto add = [&](int row, int from, int to) {
      for (int col = from; col != to; col += to > from ? 1 : -1) cells.push_back({top + row, col});
      cells.push_back({top + row, to});
    };
    const int last = height() - 1;
    add(0, left[0], right[0]);
    for (int row = 1; row < last; ++row) {
      const int inner = std::clamp(std::min(right[row - 1], right[row + 1]) + 1, left[row], right[row]);
      right[row - 1] < right[row + 1] ? add(row, inner, right[row]) : add(row, right[row], inner);
    }
    if (last > 0) add(last, right[last], left[last]);
    for (int row = last - 1; row > 0 && width() > 1; --row) {
      const int inner = std::clamp(std::max(left[row - 1], left[row + 1]) - 1, left[row], right[row]);
      left[row + 1] > left[row - 1] ? add(row, inner, left[row]) : add(row, left[row], inner);
    }
    return cells;
  }
};

Outline whole_of(const Grid& grid) {
  return {0, std::vector(grid.rows(), 0), std::vector(grid.rows(), grid.cols() - 1)};
}

std::vector<Opening> openings_in(const Grid& grid, std::vector<Cell> border) {
  if (grid.rows() > 1 && grid.cols() > 1) {
    std::ranges::rotate(border, std::ranges::find_if(border, [&](Cell cell) { return !grid.is_free(cell); }));
  }
  std::vector<Opening> openings;
  for (std::size_t place = 0; place < border.size(); ++place) {
    if (!grid.is_free(border[place])) continue;
    if (place == 0 || !grid.is_free(border[place - 1])) openings.emplace_back();
    openings.back().push_back(border[place]);
  }
  std::ranges::sort(openings, {}, [](const Opening& each) { return reading_order(middle_of(each)); });
  return openings;
}

std::int64_t cells_in(const std::vector<Opening>& openings) {
  std::int64_t cells = 0;
  for (const Opening& opening : openings) cells += std::ssize(opening);
  return cells;
}

bool is_mostly_open(const Grid& grid, const std::vector<Opening>& openings) {
  return cells_in(openings) > std::max(2, grid.rows() + grid.cols() - 2);
}

/// Whether a whole side of the grid is free, or most of its border.
bool may_have_margin(const Grid& grid) {
  const auto is_free_line = [&](Cell from, Cell step) {
    while (grid.is_free(from)) from = {from.row + step.row, from.col + step.col};
    return !grid.contains(from);
  };
  if (grid.rows() < 3 || grid.cols() < 3) return false;
  return is_free_line({0, 0}, {0, 1}) || is_free_line({0, 0}, {1, 0}) || is_free_line({grid.rows() - 1, 0}, {0, 1}) ||
         is_free_line({0, grid.cols() - 1}, {1, 0}) || is_mostly_open(grid, openings_in(grid, whole_of(grid).border()));
}

Grid walls_as_ground(const Grid& grid) {
  Grid walls(grid.rows(), grid.cols(), Grid::Fill::walls);
  for_each_cell(grid, [&](Cell cell) {
    if (!grid.is_free(cell)) walls.set_free(cell);
  });
  return walls;
}

/// The box round the largest piece of wall and those that belong with it: the other large ones, and those that lie
/// mostly within. A caption or an arrow stays out. Its pieces are the free cells of `chosen`.
Box choose_maze_walls(const Grid& grid, Grid& chosen) {
  Grid walls = walls_as_ground(grid);
  std::vector<std::pair<Box, Cell>> pieces;
  Grid unseen = walls;
  for_each_cell(grid, [&](Cell first) {
    if (!unseen.is_free(first)) return;
    Box box(first);
    flood(unseen, first, Neighbours::eight, [&](Cell cell) { box.add(cell); });
    pieces.emplace_back(box, first);
  });
  if (pieces.empty()) return Box({0, 0});
  const auto span = [](const Box& box) { return box.height() + box.width(); };
  std::ranges::stable_sort(pieces, std::ranges::greater(), [&](const auto& piece) { return span(piece.first); });
  Box maze = pieces.front().first;
  for (const auto& [box, first] : pieces) {
    if (2 * span(box) < span(pieces.front().first) && 4 * maze.overlap(box) < 3 * box.overlap(box)) continue;
    maze.add(box);
    flood(walls, first, Neighbours::eight, [&](Cell cell) { chosen.set_free(cell); });
  }
  return maze;
}

/// Lowers each value to the whole number at or just above the lower convex hull of them all.
void make_convex(std::vector<int>& values) {
  std::vector<std::int64_t> corners;
  const auto rise = [&](std::int64_t from, std::int64_t to) { return std::int64_t{values[to]} - values[from]; };
  for (std::int64_t next = 0; next < std::ssize(values); ++next) {
    for (; corners.size() >= 2; corners.pop_back()) {
      const std::int64_t from = corners[corners.size() - 2];
      if (rise(from, corners.back()) * (next - from) < rise(from, next) * (corners.back() - from)) break;
    }
    corners.push_back(next);
  }
  for (std::size_t corner = 1; corner < corners.size(); ++corner) {
    const std::int64_t from = corners[corner - 1];
    const std::int64_t run = corners[corner] - from;
    for (std::int64_t step = 1; step < run; ++step) {
      const std::int64_t climb = rise(from, from + run) * step;
      values[from + step] = values[from] + static_cast<int>((climb > 0 ? climb + run - 1 : climb) / run);
    }
  }
}

Outline hull_of_maze(const Grid& grid) {
  Grid walls(grid.rows(), grid.cols(), Grid::Fill::walls);
  const Box box = choose_maze_walls(grid, walls);
  // The right side is negated meanwhile, so that both are lower hulls.
  Outline hull{box.first.row, std::vector(box.height(), grid.cols()), std::vector(box.height(), 1)};
  for_each_cell(grid, [&](Cell cell) {
    if (!walls.is_free(cell)) return;
    hull.left[cell.row - hull.top] = std::min(hull.left[cell.row - hull.top], cell.col);
    hull.right[cell.row - hull.top] = -cell.col;
  });
  make_convex(hull.left);
  make_convex(hull.right);
  for (int row = 0; row < hull.height(); ++row) hull.right[row] = std::max(-hull.right[row], hull.left[row]);
  return hull;
}

struct Maze {
  Outline outline;
  Grid inside;  ///< The grid with walls in place of all that lies outside.
  std::vector<Opening> openings = {};
};

/// Whether most of the border has ground a little way behind it, as a wall has and a solid block has not.
bool is_thin_wall(const Maze& maze, const std::vector<Cell>& border) {
  const Outline& outline = maze.outline;
  const Cell centre{outline.top + outline.height() / 2, std::ranges::min(outline.left) + outline.width() / 2};
  const int depth = std::max(1, std::min(outline.height(), outline.width()) / 5);
  const auto towards = [](int from, int to) { return from + (from < to ? 1 : 0) - (from > to ? 1 : 0); };
  const auto has_ground_behind = [&](Cell cell) {
    for (int step = 0; step < depth; ++step) {
      cell = {towards(cell.row, centre.row), towards(cell.col, centre.col)};
      if (maze.inside.is_free(cell)) return true;
    }
    return false;
  };
  return std::ssize(border) < 2 * std::ranges::count_if(border, has_ground_behind);
}

/// Empty unless the grid is a margin round an outer wall with narrow openings. The more there are, the narrower.
std::optional<Maze> maze_in_margin(const Grid& grid) {
  constexpr std::size_t kFewOpenings = 4;
  if (!may_have_margin(grid)) return std::nullopt;
  Maze maze{hull_of_maze(grid), grid};
  if (maze.outline.height() < 3 || maze.outline.width() < 3) return std::nullopt;
  for_each_cell(grid, [&](Cell cell) {
    if (!maze.outline.contains(cell)) maze.inside.set_wall(cell);
  });

  // A notch in a jagged outer wall is a gap in the border too, but leads nowhere.
  const std::vector<Cell> border = maze.outline.border();
  std::vector<Opening> gaps = openings_in(maze.inside, border);
  const std::int64_t least_area = free_cells_of(maze.inside) / 20;
  Grid unseen = maze.inside;
  std::vector<Cell> notches;
  for (const Opening& gap : gaps) {
    if (!unseen.is_free(gap.front())) continue;
    std::vector<Cell> area;
    flood(unseen, gap.front(), Neighbours::four, [&](Cell cell) {
      if (std::ssize(area) <= least_area) area.push_back(cell);
    });
    if (std::ssize(area) <= least_area) notches.insert(notches.end(), area.begin(), area.end());
  }
  for (const Cell cell : notches) maze.inside.set_wall(cell);
  std::erase_if(gaps, [&](const Opening& gap) { return !maze.inside.is_free(gap.front()); });
  maze.openings = std::move(gaps);
  const bool is_enclosed =
      (maze.openings.size() <= kFewOpenings ? 4 : 8) * cells_in(maze.openings) <= std::ssize(border);
  return is_enclosed && is_thin_wall(maze, border) ? std::optional(std::move(maze)) : std::nullopt;
}

/// A picture may have a line round its margin, which stays near the edge and touches no maze.
std::optional<Maze> maze_in_frame(const Grid& picture) {
  if (!openings_in(picture, whole_of(picture).border()).empty()) return std::nullopt;
  const int widest = std::max(1, std::min(picture.rows(), picture.cols()) / 8);
  Grid unframed = picture;
  Grid walls = walls_as_ground(picture);
  bool is_frame = true;
  flood(
      walls, {0, 0}, Neighbours::eight, [&](Cell) { return is_frame; },
      [&](Cell cell) {
        is_frame &=
            std::min({cell.row, cell.col, picture.rows() - 1 - cell.row, picture.cols() - 1 - cell.col}) < widest;
        unframed.set_free(cell);
      });
  std::optional<Maze> maze = is_frame ? maze_in_margin(unframed) : std::nullopt;
  // A hut in a walled yard is no maze.
  const bool fills_frame =
      maze && 2 * maze->outline.height() >= picture.rows() && 2 * maze->outline.width() >= picture.cols();
  return fills_frame && maze->openings.size() >= 2 ? std::move(maze) : std::nullopt;
}

/// The first of `marks` that a search from `start` meets, or else the first.
Cell nearest_of(const std::vector<Cell>& marks, Grid grid, Cell start) {
  std::optional<Cell> nearest;
  flood(
      grid, start, Neighbours::four, [&](Cell) { return !nearest; },
      [&](Cell cell) {
        if (!nearest && std::ranges::count(marks, cell) > 0) nearest = cell;
      });
  return nearest.value_or(marks.front());
}

bool are_joined_within(const Box& box, Grid grid, Cell one, Cell other) {
  flood(
      grid, one, Neighbours::four, [&](Cell cell) { return box.overlap(Box(cell)) > 0; }, [](Cell) {});
  return !grid.is_free(other);
}

class EndChooser {
 public:
  EndChooser(ImportedGrid& imported, const ImportOptions& options)
      : imported_(imported),
        grid_(imported.grid),
        options_(options),
        ends_{stated_end("--start", options.start, imported.start_marks),
              stated_end("--goal", options.goal, imported.goal_marks)} {}

  ChosenEnds choose() {
    if (imported_.goal_is_area && ends_.start && !ends_.goal && !imported_.goal_marks.empty()) {
      ends_.goal = {nearest_of(imported_.goal_marks, grid_, ends_.start->cell), "the nearest of its marks"};
    }
    const bool is_drawn = imported_.kind != ImportKind::ros_map && imported_.kind != ImportKind::moving_ai_map &&
                          imported_.kind != ImportKind::table_of_costs;
    std::optional<Maze> maze = is_drawn && !options_.keep_margin ? maze_in_margin(grid_) : std::nullopt;
    if (!maze && imported_.kind == ImportKind::picture && !options_.keep_margin) maze = maze_in_frame(grid_);
    if (!maze || !wall_in_margin(*maze)) {
      openings_ = openings_in(grid_, whole_of(grid_).border());
      is_open_ground_ = is_mostly_open(grid_, openings_);
    }
    if (!ends_.start || !ends_.goal) find_missing_ends();
    if (!ends_.doubt.empty()) suggest_missing_ends();
    return ends_;
  }

 private:
  std::optional<ChosenEnd> stated_end(const char* flag, std::optional<Cell> given, const std::vector<Cell>& marks) {
    if (!given) return marks.size() == 1 ? std::optional(ChosenEnd{marks.front(), "its mark"}) : std::nullopt;
    if (!grid_.contains(*given)) {
      throw BadInput(fmt::format("{} {} is off the grid, whose rows are 0 to {} and whose columns are 0 to {}", flag,
                                 as_flag_value(*given), grid_.rows() - 1, grid_.cols() - 1));
    }
    if (!grid_.is_free(*given)) {
      throw BadInput(fmt::format("{} {} is on a wall; it is ROW,COL, counted from 0", flag, as_flag_value(*given)));
    }
    return ChosenEnd{*given, flag};
  }

  /// An end in the margin keeps the ground between it and its opening. False if the margin is better kept whole.
  bool wall_in_margin(Maze& maze) {
    std::vector<std::pair<const char*, Cell>> outside;
    for (const auto& [role, end] : {std::pair("start", ends_.start), std::pair("goal", ends_.goal)}) {
      if (end && !maze.inside.is_free(end->cell)) outside.emplace_back(role, end->cell);
    }
    // Without a way through the maze, there is none to cut short.
    if (!outside.empty() && maze.openings.size() < 2) return false;

    std::vector<Box> porches;
    for (const auto& [role, cell] : outside) {
      const auto steps_to = [end = cell](Cell other) { return steps_between(end, other); };
      const auto door_of = [&](const Opening& opening) { return std::ranges::min(opening, {}, steps_to); };
      const auto opening =
          std::ranges::min_element(maze.openings, {}, [&](const Opening& each) { return steps_to(door_of(each)); });
      const Cell door = door_of(*opening);
      Box porch(cell);
      porch.add(door);
      porch = porch.widened();
      const int reach = std::max({2, maze.outline.height() / 4, maze.outline.width() / 4});
      if (steps_to(door) > reach || !are_joined_within(porch, grid_, cell, door) ||
          (!porches.empty() && porches.front().widened().overlap(porch) > 0)) {
        throw BadInput(fmt::format(
            "the {} at {} is outside the maze's outer wall, and not at an opening of its own, such as {}; give another "
            "with --{}, or add --keep-margin if the outside is ground",
            role, as_flag_value(cell), as_flag_value(middle_of(*opening)), role));
      }
      opening->push_back(cell);
      porches.push_back(porch);
    }
    for (const Box& porch : porches) {
      for_each_cell(porch, [&](Cell cell) {
        if (grid_.is_free(cell)) maze.inside.set_free(cell);
      });
    }
    grid_ = std::move(maze.inside);
    openings_ = std::move(maze.openings);
    imported_.notes.emplace_back("what lies outside the outer wall counts as wall; --keep-margin keeps it");
    return true;
  }

  void find_missing_ends() {
    const bool start_is_unclear = !ends_.start && imported_.start_marks.size() > 1;
    if (start_is_unclear || (!ends_.goal && imported_.goal_marks.size() > 1)) {
      const std::vector<Cell>& marks = start_is_unclear ? imported_.start_marks : imported_.goal_marks;
      ends_.doubt = fmt::format("the {} is marked both at {} and at {}", start_is_unclear ? "start" : "goal",
                                as_flag_value(marks[0]), as_flag_value(marks[1]));
      return;
    }
    const std::optional<ChosenEnd> known = ends_.start ? ends_.start : ends_.goal;
    if (known) {
      std::erase_if(openings_, [&](const Opening& each) { return std::ranges::count(each, known->cell) > 0; });
    }
    const bool has_costs = grid_.has_values() || imported_.kind == ImportKind::table_of_costs;
    if (!is_open_ground_ && openings_.size() == (known ? 1 : 2)) {
      if (!ends_.start) ends_.start = {middle_of(openings_.front()), "an opening in the border"};
      if (!ends_.goal) ends_.goal = {middle_of(openings_.back()), "an opening in the border"};
    } else if (const Cell last{grid_.rows() - 1, grid_.cols() - 1};
               has_costs && is_open_ground_ && grid_.is_free({0, 0}) && grid_.is_free(last)) {
      if (!ends_.start) ends_.start = {{0, 0}, "the top left corner"};
      if (!ends_.goal) ends_.goal = {last, "the bottom right corner"};
    } else if (known) {
      ends_.doubt = fmt::format("nothing shows where the {} is", ends_.start ? "goal" : "start");
    } else {
      ends_.doubt = "no start or goal is marked, and the border " +
                    (is_open_ground_ ? "is mostly open"
                                     : fmt::format("has {}, not 2", counted(std::ssize(openings_), "opening")));
    }
  }

  void suggest_missing_ends() {
    const OpenArea area(grid_);
    if (area.size() == 0) return;
    const auto suggest = [&](const char* flag, const std::vector<Cell>& marks, std::int64_t number) {
      const bool is_marked = !marks.empty() && grid_.is_free(marks.front());
      ends_.suggestion.insert(ends_.suggestion.end(),
                              {flag, as_flag_value(is_marked ? marks.front() : area.cell(number))});
    };
    if (!ends_.start) suggest("--start", imported_.start_marks, 0);
    if (!ends_.goal) suggest("--goal", imported_.goal_marks, area.size() - 1);
  }

  ImportedGrid& imported_;
  Grid& grid_;
  const ImportOptions& options_;
  ChosenEnds ends_;
  std::vector<Opening> openings_;
  bool is_open_ground_ = false;
};

}  // namespace

ChosenEnds choose_ends(ImportedGrid& imported, const ImportOptions& options) {
  return EndChooser(imported, options).choose();
}

}  // namespace gridbench
