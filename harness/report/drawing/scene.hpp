// What a drawing shows, apart from whether it becomes text or SVG.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench::report {

/// Where several fall in one block, the later one shows.
enum class Mark : std::uint8_t { none, path, position, start, goal, fault };

/// How the numbers of cells, which are their values or a field, turn into a few tones.
struct ToneScale {
  static constexpr int kTones = 9;

  /// Row after row, and empty if there are none. An infinite one has no tone.
  std::span<const double> numbers = {};
  bool is_field = false;
  double least = 0;
  double greatest = 0;

  /// The answer's field if it fits the grid, or else the grid's values.
  static ToneScale of(const Grid& grid, const std::optional<Answer>& answer);
  /// From 1 to kTones.
  int tone_of(double number) const;
  /// A sentence, or nothing. `tones` says what the reader sees, from the first to the last.
  std::string legend(Problem problem, std::string_view tones) const;
};

/// A grid in square blocks of cells, which are single cells unless the grid is too large for that.
class BlockPicture {
 public:
  static constexpr int kAllWalls = 4;

  BlockPicture(const Grid& grid, const ToneScale& tones, int most_rows, int most_cols);
  /// Some of the cells at full size.
  BlockPicture(const Grid& grid, const ToneScale& tones, Cell corner, int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  /// Cells along a block's side.
  int scale() const { return scale_; }
  /// The block's share of walls, from 0 to kAllWalls.
  int shade(int row, int col) const { return shades_[row * cols_ + col]; }
  /// That of the mean number of its free cells; 0 for none.
  int tone(int row, int col) const { return tones_[row * cols_ + col]; }
  bool shows_field() const { return shows_field_; }
  Mark mark(int row, int col) const { return marks_[row * cols_ + col]; }

  /// Counted row by row.
  int block_of(Cell cell) const { return cell.row / scale_ * cols_ + cell.col / scale_; }
  void put(Cell cell, Mark mark);
  /// A sentence about the scale; empty where a block is a cell.
  std::string scale_note() const;

 private:
  void add_blocks(const Grid& grid, const ToneScale& tones, Cell corner);

  int scale_;
  int rows_;
  int cols_;
  std::vector<std::uint8_t> shades_;
  std::vector<std::uint8_t> tones_;
  bool shows_field_ = false;
  std::vector<Mark> marks_;
};

struct SceneFrame {
  BlockPicture picture;
  std::string step;  ///< "start" or "3. east".
  std::size_t inside = 0;
};

/// A few cells at full size, around the place where a trail starts or goes wrong.
struct CloseUp {
  static constexpr int kSide = 24;

  Cell corner;
  BlockPicture picture;
};

/// A grid with its ends and a trail on it; or, if there are frames, those instead.
struct Scene {
  BlockPicture picture;
  std::vector<Cell> trail;
  std::vector<SceneFrame> frames;
  std::string caption;
  std::optional<CloseUp> close_up = {};  ///< Wherever there is a trail.
};

/// The most that fits where the scene goes.
struct SceneRoom {
  int rows = 1;
  int cols = 1;
  std::size_t frames = 2;
  /// How tones look there, for the caption.
  std::string_view tones = {};
};

Scene scene_of(const Instance& instance, const std::optional<Answer>& answer, SceneRoom room);

}  // namespace gridbench::report
