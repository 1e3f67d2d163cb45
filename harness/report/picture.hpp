// What a drawing shows, apart from whether it becomes text or SVG.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench::report {

/// Where several fall in one block, the later one shows.
enum class Mark : std::uint8_t { none, path, position, start, goal, fault };

/// A grid in square blocks of cells, which are single cells unless the grid is too large for that.
class Picture {
 public:
  static constexpr int kAllWalls = 4;

  Picture(const Grid& grid, int most_rows, int most_cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  /// Cells along a block's side.
  int scale() const { return scale_; }
  /// The block's share of walls, from 0 to kAllWalls.
  int shade(int row, int col) const { return shades_[row * cols_ + col]; }
  Mark mark(int row, int col) const { return marks_[row * cols_ + col]; }

  /// Counted row by row.
  int block_of(Cell cell) const { return cell.row / scale_ * cols_ + cell.col / scale_; }
  void put(Cell cell, Mark mark);
  /// A sentence about the scale; empty where a block is a cell.
  std::string scale_note() const;

 private:
  int scale_;
  int rows_;
  int cols_;
  std::vector<std::uint8_t> shades_;
  std::vector<Mark> marks_;
};

/// A maze with the path of an answer, up to its first impossible move.
struct MazeScene {
  Picture picture;
  std::vector<Cell> trail;
  std::string caption;
};

/// A `distance` answer has no moves. If its length is right, a path of that length stands in for them.
MazeScene maze_scene(const Instance& instance, const std::optional<Answer>& answer, int most_rows, int most_cols);

struct EscapeFrame {
  Picture picture;
  std::string step;  ///< "start" or "3. east".
  std::size_t inside = 0;
};

/// A board before the first command and after each one; or after evenly spaced ones, if there are too many.
struct EscapeScene {
  std::vector<EscapeFrame> frames;
  std::string caption;
};

EscapeScene escape_scene(const Instance& instance, const std::optional<Answer>& answer, int most_side,
                         std::size_t most_frames);

}  // namespace gridbench::report
