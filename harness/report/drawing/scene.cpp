#include "harness/report/drawing/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// A large block's shade is judged from about this many of its cells along each side.
constexpr int kMostSamples = 16;

int divided_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

struct BlockSample {
  int cells = 0;
  int walls = 0;
  int numbers = 0;
  double mean = 0;
};

BlockSample sample_block(const Grid& grid, std::span<const double> numbers, Cell corner, int side) {
  const int stride = (side / kMostSamples) | 1;  // Odd, so as not to fall in step with a maze's lattice.
  BlockSample sample;
  for (int row = corner.row; row < std::min(corner.row + side, grid.rows()); row += stride) {
    for (int col = corner.col; col < std::min(corner.col + side, grid.cols()); col += stride) {
      ++sample.cells;
      if (!grid.is_free({row, col})) {
        ++sample.walls;
      } else if (!numbers.empty()) {
        const double number = numbers[static_cast<std::size_t>(row) * grid.cols() + col];
        if (std::isfinite(number)) sample.mean += (number - sample.mean) / ++sample.numbers;
      }
    }
  }
  return sample;
}

std::string caption_for(const Instance& instance, const std::optional<Answer>& answer, const std::string& words) {
  std::string subject =
      fmt::format("{}, {}×{}", name_of(instance.problem), instance.grid->rows(), instance.grid->cols());
  if (!instance.later_cases.empty()) subject += fmt::format(", the first of {} cases", instance.later_cases.size() + 1);
  if (!answer) return subject + ".";
  const auto fault = replay_fault(instance, *answer);
  return fmt::format("{}: {}{}.", subject, words, fault ? ", but " + *fault : "");
}

CloseUp close_up_of(const Grid& grid, const ToneScale& tones, const Illustration& drawn) {
  const Cell centre = drawn.fault ? drawn.trail.back() : drawn.trail.front();
  const Grid cells(std::min(grid.rows(), CloseUp::kSide), std::min(grid.cols(), CloseUp::kSide));
  const Cell corner{std::clamp(centre.row - cells.rows() / 2, 0, grid.rows() - cells.rows()),
                    std::clamp(centre.col - cells.cols() / 2, 0, grid.cols() - cells.cols())};
  CloseUp close_up{corner, BlockPicture(grid, tones, corner, cells.rows(), cells.cols())};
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

ToneScale ToneScale::of(const Grid& grid, const std::optional<Answer>& answer) {
  if (!answer || std::ssize(answer->field) != grid.cell_count()) {
    return {grid.values(), false, grid.value_bounds().least, grid.value_bounds().greatest};
  }
  ToneScale scale{answer->field, true};
  for (const double number : answer->field) {
    if (std::isfinite(number)) scale.greatest = std::max(scale.greatest, number);
  }
  return scale;
}

int ToneScale::tone_of(double number) const {
  if (!(greatest > least)) return 1;
  // A few very costly cells would otherwise leave all the rest in one tone.
  constexpr double kWidestEvenRange = 100;
  const double share = least > 0 && greatest > kWidestEvenRange * least
                           ? (std::log(number) - std::log(least)) / (std::log(greatest) - std::log(least))
                           : (number - least) / (greatest - least);
  return 1 + static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * (kTones - 1)));
}

std::string ToneScale::legend(Problem problem, std::string_view tones) const {
  if (numbers.empty()) return "";
  if (const auto& input = definition_of(problem).input; input && !input->kinds.empty())
    return fmt::format(" Kinds of cell, in the order of the problem's file, are shown {}.", tones);
  return fmt::format(" {} from {:.6g} to {:.6g} are shown {}.",
                     is_field                  ? "Least costs"
                     : problem == Problem::own ? "Numbers"
                                               : "Costs",
                     least, greatest, tones);
}

BlockPicture::BlockPicture(const Grid& grid, const ToneScale& tones, int most_rows, int most_cols)
    : scale_(std::max(divided_up(grid.rows(), most_rows), divided_up(grid.cols(), most_cols))),
      rows_(divided_up(grid.rows(), scale_)),
      cols_(divided_up(grid.cols(), scale_)) {
  add_blocks(grid, tones, {0, 0});
}

BlockPicture::BlockPicture(const Grid& grid, const ToneScale& tones, Cell corner, int rows, int cols)
    : scale_(1), rows_(rows), cols_(cols) {
  add_blocks(grid, tones, corner);
}

void BlockPicture::add_blocks(const Grid& grid, const ToneScale& tones, Cell corner) {
  shows_field_ = tones.is_field;
  marks_.resize(static_cast<std::size_t>(rows_) * cols_);
  for (int row = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col) {
      const BlockSample block =
          sample_block(grid, tones.numbers, {corner.row + row * scale_, corner.col + col * scale_}, scale_);
      const int shade = (block.walls * kAllWalls + block.cells / 2) / std::max(block.cells, 1);
      const bool has_tone = block.numbers > 0 && shade < kAllWalls;
      shades_.push_back(has_tone ? 0 : shade);
      tones_.push_back(has_tone ? tones.tone_of(block.mean) : 0);
    }
  }
}

void BlockPicture::put(Cell cell, Mark mark) {
  Mark& shown = marks_.at(block_of(cell));
  shown = std::max(shown, mark);
}

std::string BlockPicture::scale_note() const {
  const bool has_tones = std::ranges::any_of(tones_, [](int tone) { return tone > 0; });
  return scale_ == 1 ? ""
                     : fmt::format(" Drawn smaller: a square is {0}×{0} cells, {1}.", scale_,
                                   has_tones ? "and shows their mean" : "shaded by its walls");
}

Scene scene_of(const Instance& instance, const std::optional<Answer>& answer, SceneRoom room) {
  Illustration drawn = definition_of(instance.problem).illustrate(instance, answer ? &*answer : nullptr, room.frames);
  const ToneScale tones = ToneScale::of(*instance.grid, answer);
  Scene scene{BlockPicture(*instance.grid, tones, room.rows, room.cols), {}, {}, {}};
  if (!drawn.trail.empty()) scene.close_up = close_up_of(*instance.grid, tones, drawn);
  scene.trail = std::move(drawn.trail);
  scene.caption = caption_for(instance, answer, drawn.answer_in_words) + tones.legend(instance.problem, room.tones) +
                  scene.picture.scale_note() + (drawn.note.empty() ? "" : " " + drawn.note);
  for (Illustration::Frame& frame : drawn.frames) {
    scene.frames.push_back({scene.picture, std::move(frame.step), frame.positions.size()});
    for (const Cell position : frame.positions) scene.frames.back().picture.put(position, Mark::position);
  }
  for (const Cell cell : scene.trail) scene.picture.put(cell, Mark::path);
  for (const Cell source : instance.sources) scene.picture.put(source, Mark::start);
  if (drawn.ends) {
    scene.picture.put(drawn.ends->first, Mark::start);
    scene.picture.put(drawn.ends->second, Mark::goal);
  }
  if (drawn.fault) scene.picture.put(*drawn.fault, Mark::fault);
  return scene;
}

}  // namespace gridbench::report
