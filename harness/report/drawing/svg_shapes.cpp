#include "harness/report/drawing/svg_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <tuple>

namespace gridbench::report {
namespace {

constexpr std::array<std::string_view, Picture::kAllWalls + 1> kShadeColours{"#f6f7f8", "#c5c9ce", "#949aa2", "#636b75",
                                                                             "#333c48"};
// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 6> kMarkColours{"", "#e69f00", "#0072b2", "#009e73", "#0072b2", "#d55e00"};
/// From the start to the goal. They darken too, so they keep their order in grey and for colour-blind readers.
constexpr std::array<std::string_view, 8> kStageColours{"#f2b705", "#f5962e", "#e9744a", "#d4556a",
                                                        "#b63a86", "#8f2399", "#62149b", "#2f0c85"};

/// Costs are greens and a field is warm. Both darken, stay lighter than walls, and leave the marks clear.
constexpr std::array<std::string_view, ToneScale::kTones> kCostColours{
    "#f3f8ee", "#e1eed9", "#cfe3c5", "#bcd7b2", "#a8caa1", "#93bc92", "#7fad86", "#6c9d7c", "#5a8c74"};
constexpr std::array<std::string_view, ToneScale::kTones> kFieldColours{
    "#fff7cc", "#ffe9a3", "#fed67e", "#febc5e", "#fc9d49", "#f67b3f", "#e8583b", "#d03a3f", "#ad2447"};

std::string_view colour_of(Mark mark) { return kMarkColours.at(static_cast<std::size_t>(mark)); }

/// The blocks that `is_drawn`, as a stroke along each run of them.
template <class Predicate>
std::string layer(const Picture& picture, std::string_view colour, Predicate is_drawn) {
  std::string path;
  for (int row = 0; row < picture.rows(); ++row) {
    int pen = -1;
    for (int col = 0; col < picture.cols(); ++col) {
      const int begin = col;
      while (col < picture.cols() && is_drawn(row, col)) ++col;
      if (col == begin) continue;
      path += pen < 0 ? fmt::format("M{} {}.5h{}", begin, row, col - begin)
                      : fmt::format("m{} 0h{}", begin - pen, col - begin);
      pen = col;
    }
  }
  return path.empty() ? "" : fmt::format(R"(<path stroke="{}" d="{}" shape-rendering="crispEdges"/>)", colour, path);
}

std::string step_text(Cell from, Cell to) {
  if (from.row == to.row) return fmt::format("h{}", to.col - from.col);
  return from.col == to.col ? fmt::format("v{}", to.row - from.row)
                            : fmt::format("l{} {}", to.col - from.col, to.row - from.row);
}

std::size_t stage_of(std::size_t step, const std::vector<Cell>& trail) {
  return step * kStageColours.size() / trail.size();
}

/// The steps at which the trail has got `reach` cells away from the one before, and its last.
std::vector<std::size_t> waypoints_of(const std::vector<Cell>& trail, int reach) {
  std::vector<std::size_t> steps{0};
  for (std::size_t step = 1; step < trail.size(); ++step) {
    const Cell last = trail[steps.back()];
    const int distance = std::max(std::abs(trail[step].row - last.row), std::abs(trail[step].col - last.col));
    if (distance >= reach || step + 1 == trail.size()) steps.push_back(step);
  }
  return steps;
}

std::string line_through(const std::vector<std::size_t>& steps, const Scene& scene, double pixels_per_block) {
  std::array<std::string, kStageColours.size()> paths;
  for (std::size_t index = 1; index < steps.size(); ++index) {
    const Cell from = scene.trail[steps[index - 1]];
    std::string& path = paths.at(stage_of(steps[index], scene.trail));
    if (path.empty()) path = fmt::format("M{}.5 {}.5", from.col, from.row);
    path += step_text(from, scene.trail[steps[index]]);
  }
  const int scale = scene.picture.scale();
  std::string svg = fmt::format(
      R"svg(<g transform="scale({:.6g})" stroke-width="{:.2f}" stroke-linejoin="round" stroke-linecap="round">)svg",
      1.0 / scale, 1.6 * scale / pixels_per_block);
  for (std::size_t stage = 0; stage < paths.size(); ++stage) {
    if (!paths.at(stage).empty())
      svg += fmt::format(R"(<path stroke="{}" d="{}"/>)", kStageColours.at(stage), paths.at(stage));
  }
  return svg + "</g>";
}

std::string visited_blocks_of(const Scene& scene) {
  const Picture& picture = scene.picture;
  std::vector<std::size_t> stages(static_cast<std::size_t>(picture.rows()) * picture.cols(), kStageColours.size());
  for (std::size_t step = 0; step < scene.trail.size(); ++step) {
    stages[picture.block_of(scene.trail[step])] = stage_of(step, scene.trail);
  }
  std::string svg;
  for (std::size_t stage = 0; stage < kStageColours.size(); ++stage) {
    svg += layer(picture, kStageColours.at(stage),
                 [&](int row, int col) { return stages[row * picture.cols() + col] == stage; });
  }
  return svg;
}

}  // namespace

std::string walls_of(const Picture& picture) {
  std::string svg =
      fmt::format(R"(<rect width="{}" height="{}" fill="{}" stroke="{}" stroke-width="{:.3f}"/>)", picture.cols(),
                  picture.rows(), kShadeColours[0], kShadeColours[1], std::max(picture.rows(), picture.cols()) / 150.0);
  const auto& colours = picture.shows_field() ? kFieldColours : kCostColours;
  for (int tone = 1; tone <= ToneScale::kTones; ++tone) {
    svg += layer(picture, colours.at(tone - 1), [&](int row, int col) { return picture.tone(row, col) == tone; });
  }
  for (int shade = 1; shade <= Picture::kAllWalls; ++shade) {
    svg += layer(picture, kShadeColours.at(shade), [&](int row, int col) { return picture.shade(row, col) == shade; });
  }
  return svg;
}

std::string dots_of(const Picture& picture, Mark mark, double diameter) {
  std::string path;
  for (int row = 0; row < picture.rows(); ++row) {
    for (int col = 0; col < picture.cols(); ++col) {
      if (picture.mark(row, col) == mark) path += fmt::format("M{}.5 {}.5h0", col, row);
    }
  }
  if (path.empty()) return "";
  return fmt::format(R"(<path stroke="{}" stroke-width="{:.2f}" stroke-linecap="round" d="{}"/>)", colour_of(mark),
                     diameter, path);
}

std::string trail_within(const Picture& picture, Cell corner, const std::vector<Cell>& trail, double pixels_per_block) {
  const auto inside = [&](Cell cell) { return Cell{cell.row - corner.row, cell.col - corner.col}; };
  const auto shows = [&](Cell cell) {
    return cell.row >= 0 && cell.col >= 0 && cell.row < picture.rows() && cell.col < picture.cols();
  };
  std::set<std::tuple<int, int, int, int>> drawn;  // A wrong answer can go round and round.
  std::string path;
  bool is_pen_there = false;
  for (std::size_t step = 1; step < trail.size(); ++step) {
    const Cell from = inside(trail[step - 1]);
    const Cell to = inside(trail[step]);
    const bool is_new = shows(from) && shows(to) && drawn.emplace(from.row, from.col, to.row, to.col).second;
    if (is_new) path += (is_pen_there ? "" : fmt::format("M{}.5 {}.5", from.col, from.row)) + step_text(from, to);
    is_pen_there = is_new;
  }
  if (path.empty()) return "";
  return fmt::format(R"(<path stroke="{}" stroke-width="{:.2f}" stroke-linejoin="round" d="{}"/>)",
                     colour_of(Mark::path), std::max(0.4, 2 / pixels_per_block), path);
}

std::string course_of(const Scene& scene, double pixels_per_block) {
  // A longer line would cover the picture. So windings too small to see are straightened, up to a few pixels.
  constexpr double kMostShareCovered = 0.12;
  constexpr double kMostPixelsStraightened = 8;
  const Picture& picture = scene.picture;
  const double pixels_per_cell = pixels_per_block / picture.scale();
  const double area = picture.rows() * pixels_per_block * picture.cols() * pixels_per_block;
  const double longest = std::max(kMostShareCovered * area, 2 * (picture.rows() + picture.cols()) * pixels_per_block);
  for (int reach = std::max(static_cast<int>(2 / pixels_per_cell), 1);
       reach == 1 || reach * pixels_per_cell <= kMostPixelsStraightened; reach *= 2) {
    const std::vector<std::size_t> steps = waypoints_of(scene.trail, reach);
    if (static_cast<double>(steps.size()) * reach * pixels_per_cell <= longest)
      return line_through(steps, scene, pixels_per_block);
  }
  return visited_blocks_of(scene);
}

}  // namespace gridbench::report
