// Drawings for a terminal, where two characters make a square.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "harness/report/drawing/drawing.hpp"
#include "harness/report/drawing/scene.hpp"
#include "harness/report/table.hpp"

namespace gridbench {
namespace {

using namespace report;

constexpr int kMostSide = kTerminalColumns / 2;
constexpr int kMostRows = 100;
constexpr std::size_t kMostLinesOfFrames = 400;
constexpr int kWidestFrameTitle = 12;
constexpr int kFrameGap = 2;

constexpr std::array<std::string_view, BlockPicture::kAllWalls + 1> kShades{"  ", "░░", "▒▒", "▓▓", "██"};
constexpr std::array<std::string_view, 6> kMarks{"", "* ", "o ", "S ", "G ", "X "};

/// A free cell of the border is dotted, so that the grid's extent shows.
std::string row_of(const BlockPicture& picture, int row) {
  std::string line;
  for (int col = 0; col < picture.cols(); ++col) {
    const bool on_border = row == 0 || col == 0 || row == picture.rows() - 1 || col == picture.cols() - 1;
    if (const Mark mark = picture.mark(row, col); mark != Mark::none) {
      line += kMarks.at(static_cast<std::size_t>(mark));
    } else if (const int tone = picture.tone(row, col); tone > 0) {
      line += std::to_string(tone) + ' ';
    } else {
      line += on_border && picture.shade(row, col) == 0 ? "· " : kShades.at(picture.shade(row, col));
    }
  }
  return line;
}

void add_line(std::string& text, const std::string& line) {
  text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string trail_text(const Scene& scene) {
  std::string text = terminal_paragraph(scene.caption);
  for (int row = 0; row < scene.picture.rows(); ++row) add_line(text, row_of(scene.picture, row));
  return text;
}

std::string frames_text(const Scene& scene, int pitch, std::size_t abreast) {
  std::string text = terminal_paragraph(scene.caption);
  for (std::size_t first = 0; first < scene.frames.size(); first += abreast) {
    const auto frames = std::span(scene.frames).subspan(first, std::min(abreast, scene.frames.size() - first));
    std::vector<std::string> lines(3 + frames.front().picture.rows());
    for (const SceneFrame& frame : frames) {
      lines[1] += fmt::format("{:<{}}", frame.step, pitch);
      lines[2] += fmt::format("{:<{}}", fmt::format("{} inside", frame.inside), pitch);
      for (int row = 0; row < frame.picture.rows(); ++row) {
        lines[3 + row] += row_of(frame.picture, row) + std::string(pitch - 2 * frame.picture.cols(), ' ');
      }
    }
    for (const std::string& line : lines) add_line(text, line);
  }
  return text;
}

}  // namespace

std::string draw_as_text(const Instance& instance, const std::optional<Answer>& answer) {
  const int side = std::min(instance.grid->rows(), kMostSide);
  const int pitch = std::max(2 * side, kWidestFrameTitle) + kFrameGap;
  const std::size_t abreast = (kTerminalColumns + kFrameGap) / pitch;
  const Scene scene =
      scene_of(instance, answer, {kMostRows, kMostSide, abreast * (kMostLinesOfFrames / (side + 3)), "as 1 to 9"});
  return scene.frames.empty() ? trail_text(scene) : frames_text(scene, pitch, abreast);
}

}  // namespace gridbench
