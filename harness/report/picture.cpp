#include "harness/report/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/wording.hpp"
#include "problems/replay.hpp"
#include "problems/rules.hpp"
#include "problems/verifier.hpp"

namespace gridbench::report {
namespace {

/// On a larger grid, finding a path just to draw it would hold up the report.
constexpr std::int64_t kMostCellsToSearch = 1 << 22;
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

std::string caption_for(const Instance& instance, const std::optional<Answer>& answer) {
  const bool is_escape = instance.problem == Problem::escape;
  const std::string subject =
      fmt::format("{}, {}×{}", name_of(instance.problem), instance.grid->rows(), instance.grid->cols());
  if (!answer) return subject + ".";
  if (answer->length == Answer::kNoWay) return subject + (is_escape ? ": impossible." : ": no way.");
  const auto fault = replay_fault(instance, *answer);
  return fmt::format("{}: {}{}.", subject, counted(answer->length, is_escape ? "command" : "move"),
                     fault ? ", but " + *fault : "");
}

std::string moves_to_draw(const Instance& instance, const Answer& answer) {
  if (instance.problem == Problem::route) return answer.moves;
  if (answer.length <= 0 || instance.grid->cell_count() > kMostCellsToSearch) return "";
  Instance as_route = instance;
  as_route.problem = Problem::route;
  const Answer shortest = verified_maze_answer(as_route);
  return shortest.length == answer.length ? shortest.moves : "";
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

MazeScene maze_scene(const Instance& instance, const std::optional<Answer>& answer, int most_rows, int most_cols) {
  const Grid& grid = *instance.grid;
  MazeScene scene{Picture(grid, most_rows, most_cols), {instance.start}, caption_for(instance, answer)};
  scene.caption += scene.picture.scale_note();
  scene.picture.put(instance.start, Mark::start);
  scene.picture.put(instance.goal, Mark::goal);
  for (const char letter : answer ? moves_to_draw(instance, *answer) : "") {
    const Move* move = move_lettered(Problem::route, letter);
    const Cell at = scene.trail.back();
    if (move == nullptr || !grid.is_free(move->from(at))) {
      scene.picture.put(move != nullptr && grid.contains(move->from(at)) ? move->from(at) : at, Mark::fault);
      break;
    }
    scene.picture.put(scene.trail.emplace_back(move->from(at)), Mark::path);
  }
  return scene;
}

EscapeScene escape_scene(const Instance& instance, const std::optional<Answer>& answer, int most_side,
                         std::size_t most_frames) {
  const Grid& board = *instance.grid;
  const Picture empty(board, most_side, most_side);
  EscapeScene scene{{}, caption_for(instance, answer) + empty.scale_note()};
  std::vector<Cell> positions = starting_positions(board);
  const auto add_frame = [&](std::string step) {
    scene.frames.push_back({empty, std::move(step), positions.size()});
    for (const Cell position : positions) scene.frames.back().picture.put(position, Mark::position);
  };
  add_frame("start");

  std::string_view commands = answer ? std::string_view(answer->moves) : "";
  commands = commands.substr(0, commands.find_first_not_of("ENSW"));
  const std::size_t gaps = std::max<std::size_t>(most_frames, 2) - 1;
  const std::size_t stride = (commands.size() + gaps - 1) / gaps;
  if (stride > 1) scene.caption += fmt::format(" One command in {} is drawn.", stride);
  for (std::size_t done = 1; done <= commands.size(); ++done) {
    positions = positions_after(board, positions, commands[done - 1]);
    if (done % stride != 0 && done != commands.size()) continue;
    add_frame(fmt::format("{}. {}", done, move_lettered(Problem::escape, commands[done - 1])->name));
  }
  return scene;
}

}  // namespace gridbench::report
