// Drawings as SVG: the shapes of a scene laid out on a sheet, with its caption.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/report/drawing/scene.hpp"

namespace gridbench {
namespace {

using namespace report;

// The parts of a picture as paths, in units of one block.

constexpr std::array<std::string_view, BlockPicture::kAllWalls + 1> kShadeColours{"#f6f7f8", "#c5c9ce", "#949aa2",
                                                                                  "#636b75", "#333c48"};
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
std::string layer(const BlockPicture& picture, std::string_view colour, Predicate is_drawn) {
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
  const BlockPicture& picture = scene.picture;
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

/// With the tones between them.
std::string walls_of(const BlockPicture& picture) {
  std::string svg =
      fmt::format(R"(<rect width="{}" height="{}" fill="{}" stroke="{}" stroke-width="{:.3f}"/>)", picture.cols(),
                  picture.rows(), kShadeColours[0], kShadeColours[1], std::max(picture.rows(), picture.cols()) / 150.0);
  const auto& colours = picture.shows_field() ? kFieldColours : kCostColours;
  for (int tone = 1; tone <= ToneScale::kTones; ++tone) {
    svg += layer(picture, colours.at(tone - 1), [&](int row, int col) { return picture.tone(row, col) == tone; });
  }
  for (int shade = 1; shade <= BlockPicture::kAllWalls; ++shade) {
    svg += layer(picture, kShadeColours.at(shade), [&](int row, int col) { return picture.shade(row, col) == shade; });
  }
  return svg;
}

std::string dots_of(const BlockPicture& picture, Mark mark, double diameter) {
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

/// Every step of the trail that lies in the picture, whose blocks are cells and whose first cell is `corner`.
std::string trail_within(const BlockPicture& picture, Cell corner, const std::vector<Cell>& trail,
                         double pixels_per_block) {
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

/// Where a trail of any length runs, coloured by how far along it is. Its size is bounded by the picture's.
std::string course_of(const Scene& scene, double pixels_per_block) {
  // A longer line would cover the picture. So windings too small to see are straightened, up to a few pixels.
  constexpr double kMostShareCovered = 0.12;
  constexpr double kMostPixelsStraightened = 8;
  const BlockPicture& picture = scene.picture;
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

// The sheet.

constexpr int kMargin = 8;
constexpr int kLineHeight = 16;
constexpr int kLetterWidth = 7;
constexpr int kLeastWidth = 300;

std::string placed(const std::string& shapes, int left, int top, double pixels_per_block) {
  return fmt::format(R"svg(<g fill="none" transform="translate({} {}) scale({})">{}</g>)svg", left, top,
                     pixels_per_block, shapes);
}

/// A caption can quote a character of a wrong answer.
std::string text_at(int left, int line_top, std::string_view text) {
  std::string escaped;
  for (const char letter : text) escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  return fmt::format(R"(<text x="{}" y="{}">{}</text>)", left, line_top + kLineHeight - 4, escaped);
}

/// `shapes` fill `width` by `height` pixels. The caption goes below them.
std::string document(const std::string& shapes, int width, int height, const std::string& caption) {
  width = std::max(width, kLeastWidth);
  std::vector<std::string> lines(1);
  for (const std::string_view word : split(caption, " ")) {
    if (std::ssize(lines.back()) + std::ssize(word) > width / kLetterWidth) lines.emplace_back();
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  std::string texts;
  height += kMargin;
  for (const std::string& line : lines) texts += text_at(0, std::exchange(height, height + kLineHeight), line);
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="-{2} -{2} {0} {1}" )"
                     R"(font-family="sans-serif" font-size="12" role="img">)"
                     R"(<rect x="-{2}" y="-{2}" width="{0}" height="{1}" fill="#fff"/>{3}{4}</svg>)"
                     "\n",
                     width + 2 * kMargin, height + 2 * kMargin, kMargin, shapes, texts);
}

std::string ends_of(const BlockPicture& picture, int pixels) {
  std::string shapes;
  for (const Mark mark : {Mark::start, Mark::goal, Mark::fault})
    shapes += dots_of(picture, mark, std::max(0.75, 10.0 / pixels));
  return shapes;
}

/// Where cells are too small to follow the trail through: its course over faint walls, and a close-up beside it.
std::string large_trail_svg(const Scene& scene, int pixels) {
  constexpr int kPixelsOfCloseUp = 6;
  const BlockPicture& picture = scene.picture;
  const auto& [corner, near] = *scene.close_up;
  const double scale = picture.scale();
  const std::string frame =
      fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" stroke="#000" stroke-width="{:.2f}"/>)",
                  corner.col / scale, corner.row / scale, near.cols() / scale, near.rows() / scale, 1.0 / pixels);
  const std::string whole = fmt::format(R"(<g opacity="0.3">{}</g>)", walls_of(picture)) + course_of(scene, pixels) +
                            frame + ends_of(picture, pixels);
  const std::string detail =
      walls_of(near) + trail_within(near, corner, scene.trail, kPixelsOfCloseUp) + ends_of(near, kPixelsOfCloseUp);
  const int left = picture.cols() * pixels + kMargin;
  return document(placed(whole, 0, 0, pixels) + placed(detail, left, 0, kPixelsOfCloseUp),
                  left + near.cols() * kPixelsOfCloseUp,
                  std::max(picture.rows() * pixels, near.rows() * kPixelsOfCloseUp),
                  scene.caption + " The path goes from yellow to violet. The box is enlarged on the right.");
}

std::string trail_svg(const Scene& scene, int most_side) {
  constexpr int kFewestPixelsToFollow = 4;
  const BlockPicture& picture = scene.picture;
  const int pixels = std::clamp(std::max(most_side, 400) / std::max(picture.rows(), picture.cols()), 2, 28);
  // A line through more cells than the picture has would have no bound on its size.
  const bool is_hard_to_follow = picture.scale() > 1 || pixels < kFewestPixelsToFollow ||
                                 std::ssize(scene.trail) > picture.rows() * picture.cols();
  if (scene.close_up && is_hard_to_follow) return large_trail_svg(scene, pixels);
  const std::string shapes =
      walls_of(picture) + trail_within(picture, {0, 0}, scene.trail, pixels) + ends_of(picture, pixels);
  return document(placed(shapes, 0, 0, pixels), picture.cols() * pixels, picture.rows() * pixels, scene.caption);
}

std::string frames_svg(const Scene& scene, int most_width) {
  const int blocks = scene.frames.front().picture.rows();
  const int pixels = std::clamp(120 / blocks, 3, 14);
  const int across = std::max(blocks * pixels, 12 * kLetterWidth) + 2 * kMargin;
  const int down = blocks * pixels + 2 * kLineHeight + kMargin;
  const int frames = static_cast<int>(scene.frames.size());
  const int abreast = std::clamp(most_width / across, 1, frames);

  std::string shapes;
  for (int index = 0; index < frames; ++index) {
    const SceneFrame& frame = scene.frames[index];
    const int left = index % abreast * across;
    const int top = index / abreast * down;
    shapes += text_at(left, top, frame.step) + text_at(left, top + kLineHeight, fmt::format("{} inside", frame.inside));
    shapes += placed(walls_of(frame.picture) + dots_of(frame.picture, Mark::position, 0.7), left, top + 2 * kLineHeight,
                     pixels);
  }
  return document(shapes, abreast * across - 2 * kMargin, (frames + abreast - 1) / abreast * down - kMargin,
                  scene.caption);
}

}  // namespace

std::string draw_as_svg(const Instance& instance, const std::optional<Answer>& answer, int most_side,
                        int width_of_frames) {
  constexpr int kMostFrames = 200;
  const int side = std::min(instance.grid->rows(), most_side);
  const auto most_frames = static_cast<std::size_t>(std::min(most_side * most_side / (side * side), kMostFrames));
  const Scene scene = scene_of(instance, answer, {most_side, most_side, most_frames, "from light to dark"});
  return scene.frames.empty() ? trail_svg(scene, most_side) : frames_svg(scene, width_of_frames);
}

}  // namespace gridbench
