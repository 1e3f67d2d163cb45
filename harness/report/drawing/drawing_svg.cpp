// Drawings as SVG: the shapes of a scene laid out on a sheet, with its caption.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/report/drawing/svg_shapes.hpp"

namespace gridbench {
namespace {

using namespace report;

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

std::string ends_of(const Picture& picture, int pixels) {
  std::string shapes;
  for (const Mark mark : {Mark::start, Mark::goal, Mark::fault})
    shapes += dots_of(picture, mark, std::max(0.75, 10.0 / pixels));
  return shapes;
}

/// Where cells are too small to follow the trail through: its course over faint walls, and a close-up beside it.
std::string large_trail_svg(const Scene& scene, int pixels) {
  constexpr int kPixelsOfCloseUp = 6;
  const Picture& picture = scene.picture;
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
  const Picture& picture = scene.picture;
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
