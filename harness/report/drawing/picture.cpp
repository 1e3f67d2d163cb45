#include "harness/report/drawing/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// A large block's shade is judged from about this many of its cells along each side.
constexpr int kMostSamples = 16;

int divided_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

std::uint8_t shade_of_block(const Grid& grid, Cell corner, int side) {
  const int stride = (side / kMostSamples) | 1;  // Odd, so as not to fall in step with a maze's lattice.
  int cells = 0;
  int walls = 0;
  for (int row = corner.row; row < std::min(corner.row + side, grid.rows()); row += stride) {
    for (int col = corner.col; col < std::min(corner.col + side, grid.cols()); col += stride) {
      ++cells;
      if (!grid.is_free({row, col})) ++walls;
    }
  }
  return (walls * Picture::kAllWalls + cells / 2) / std::max(cells, 1);
}

std::string caption_for(const Instance& instance, const std::optional<Answer>& answer, const std::string& words) {
  const std::string subject =
      fmt::format("{}, {}×{}", name_of(instance.problem), instance.grid->rows(), instance.grid->cols());
  if (!answer) return subject + ".";
  const auto fault = replay_fault(instance, *answer);
  return fmt::format("{}: {}{}.", subject, words, fault ? ", but " + *fault : "");
}

CloseUp close_up_of(const Grid& grid, const Illustration& drawn) {
  const Cell centre = drawn.fault ? drawn.trail.back() : drawn.trail.front();
  Grid cells(std::min(grid.rows(), CloseUp::kSide), std::min(grid.cols(), CloseUp::kSide));
  const Cell corner{std::clamp(centre.row - cells.rows() / 2, 0, grid.rows() - cells.rows()),
                    std::clamp(centre.col - cells.cols() / 2, 0, grid.cols() - cells.cols())};
  for (int row = 0; row < cells.rows(); ++row) {
    for (int col = 0; col < cells.cols(); ++col) {
      if (!grid.is_free({corner.row + row, corner.col + col})) cells.set_wall({row, col});
    }
  }
  CloseUp close_up{corner, Picture(cells, cells.rows(), cells.cols())};
  const auto put = [&](Cell cell, Mark mark) {
    const Cell inside{cell.row - corner.row, cell.col - corner.col};
    if (cells.contains(inside)) close_up.picture.put(inside, mark);
  };
  if (drawn.ends) {
    put(drawn.ends->first, Mark::start);
    put(drawn.ends->second, Mark::goal);
  }
  if (drawn.fault) put(*drawn.fault, Mark::fault);
  return close_up;
}

}  // namespace

Picture::Picture(const Grid& grid, int most_rows, int most_cols)
    : scale_(std::max(divided_up(grid.rows(), most_rows), divided_up(grid.cols(), most_cols))),
      rows_(divided_up(grid.rows(), scale_)),
      cols_(divided_up(grid.cols(), scale_)),
      marks_(static_cast<std::size_t>(rows_) * cols_) {
  shades_.reserve(marks_.size());
  for (int row = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col) shades_.push_back(shade_of_block(grid, {row * scale_, col * scale_}, scale_));
  }
}

void Picture::put(Cell cell, Mark mark) {
  Mark& shown = marks_.at(block_of(cell));
  shown = std::max(shown, mark);
}

std::string Picture::scale_note() const {
  return scale_ == 1 ? "" : fmt::format(" Drawn smaller: a square is {0}×{0} cells, shaded by its walls.", scale_);
}

Scene scene_of(const Instance& instance, const std::optional<Answer>& answer, SceneRoom room) {
  Illustration drawn = definition_of(instance.problem).illustrate(instance, answer ? &*answer : nullptr, room.frames);
  Scene scene{Picture(*instance.grid, room.rows, room.cols), {}, {}, {}};
  if (!drawn.trail.empty()) scene.close_up = close_up_of(*instance.grid, drawn);
  scene.trail = std::move(drawn.trail);
  scene.caption = caption_for(instance, answer, drawn.answer_in_words) + scene.picture.scale_note() +
                  (drawn.note.empty() ? "" : " " + drawn.note);
  for (Illustration::Frame& frame : drawn.frames) {
    scene.frames.push_back({scene.picture, std::move(frame.step), frame.positions.size()});
    for (const Cell position : frame.positions) scene.frames.back().picture.put(position, Mark::position);
  }
  for (const Cell cell : scene.trail) scene.picture.put(cell, Mark::path);
  if (drawn.ends) {
    scene.picture.put(drawn.ends->first, Mark::start);
    scene.picture.put(drawn.ends->second, Mark::goal);
  }
  if (drawn.fault) scene.picture.put(*drawn.fault, Mark::fault);
  return scene;
}

}  // namespace gridbench::report
