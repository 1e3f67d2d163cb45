// Which pixels of a picture are walls, which mark its ends, and what the others cost.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <optional>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "problems/import/import.hpp"
#include "problems/import/picture.hpp"

namespace gridbench {
namespace {

/// What `--wall` says. With `black`, no pixel in colour is a wall.
enum class WallShade { dark, black, light };

WallShade wall_shade_of(const Picture& picture, const std::string& word) {
  if (same_ignoring_case(word, "dark")) return WallShade::dark;
  if (same_ignoring_case(word, "black")) return WallShade::black;
  if (same_ignoring_case(word, "light")) return WallShade::light;
  throw BadInput(
      fmt::format("{}: in a picture, --wall takes dark, black or light, not {}", picture.name(), in_quotes(word)));
}

/// A pixel as it looks on white paper.
struct Tone {
  int red;
  int green;
  int blue;

  explicit Tone(const Pixel& pixel)
      : red(on_white(pixel.red, pixel.opacity)),
        green(on_white(pixel.green, pixel.opacity)),
        blue(on_white(pixel.blue, pixel.opacity)) {}
  static int on_white(int value, int opacity) { return 255 - (255 - value) * opacity / 255; }

  int lightness() const { return (77 * red + 150 * green + 29 * blue) >> 8; }
  /// 0 for a grey, and for what is nearly black: a JPEG smears a mark's colour over the walls beside it.
  int colourfulness() const {
    const int most = std::max({red, green, blue});
    return most < 96 ? 0 : most - std::min({red, green, blue});
  }
  /// In degrees: red is 0, green 120 and blue -120.
  double hue() const {
    return std::atan2(std::sqrt(3.0) * (green - blue), 2 * red - green - blue) * 180 / std::numbers::pi;
  }
};

/// A spot starts at a pixel of the first colourfulness, and takes in those of the second, which are its blurred edge.
constexpr int kClearColour = 64;
constexpr int kFaintColour = 40;
constexpr int kHalfLight = 128;

bool are_alike(double hue, double other) { return std::abs(std::remainder(hue - other, 360)) < 35; }

/// Pixels of one hue that touch.
struct Spot {
  Box box;
  double hue = 0;
  std::int64_t pixels = 0;
  std::int64_t dark_pixels = 0;

  int extent() const { return std::max(box.height(), box.width()); }
  bool is_green() const { return hue > 80 && hue < 165; }
  bool is_red() const { return are_alike(hue, -10); }
};

class MazePicture {
 public:
  MazePicture(const Picture& picture, const ImportOptions& options)
      : picture_(picture),
        options_(options),
        shade_(wall_shade_of(picture, options.walls.value_or("dark"))),
        imported_{Grid(picture.rows(), picture.cols()), ImportKind::picture} {}

  ImportedGrid with_walls() {
    lightness_.reserve(imported_.grid.cell_count());
    for_each_cell(picture_.box(), [&](Cell cell) {
      const Tone tone = tone_at(cell);
      const bool is_ground = shade_ == WallShade::black && tone.colourfulness() >= kFaintColour;
      lightness_.push_back(is_ground ? 255 : shade_ == WallShade::light ? 255 - tone.lightness() : tone.lightness());
    });
    if (picture_.has_colours()) take_marks(spots());
    set_walls();
    return std::move(imported_);
  }

  ImportedGrid with_costs() {
    const bool is_inverted = shade_ == WallShade::light;
    const double white = picture_.white();
    std::vector<double> costs;
    for_each_cell(picture_.box(), [&](Cell cell) {
      const double darkness = std::round((white - picture_.mean_of_colours(cell)) * picture_.pixel(cell).opacity / 255);
      const double steps = is_inverted ? white - darkness : darkness;
      costs.push_back(steps == white ? std::numeric_limits<double>::infinity() : 1 + steps);
    });
    imported_.grid.set_values(std::move(costs));
    imported_.notes.push_back(fmt::format("{} costs 1, and each grey after it 1 more; {} is wall",
                                          is_inverted ? "black" : "white", is_inverted ? "white" : "black"));
    return std::move(imported_);
  }

 private:
  Tone tone_at(Cell cell) const { return Tone(picture_.pixel(cell)); }
  std::uint8_t& lightness_at(Cell cell) {
    return lightness_[static_cast<std::size_t>(cell.row) * picture_.cols() + cell.col];
  }
  bool is_dark(Cell cell) { return imported_.grid.contains(cell) && lightness_at(cell) < kHalfLight; }
  bool is_of(const Spot& spot, Cell cell) const {
    const Tone tone = tone_at(cell);
    return tone.colourfulness() >= kFaintColour && are_alike(tone.hue(), spot.hue);
  }

  std::vector<Spot> spots() {
    std::vector<Spot> found;
    Grid unseen = imported_.grid;
    for_each_cell(unseen, [&](Cell first) {
      if (!unseen.is_free(first)) return;
      if (tone_at(first).colourfulness() < kClearColour) {
        black_pixels_ += lightness_at(first) < kHalfLight ? 1 : 0;
        return;
      }
      Spot spot{Box(first), tone_at(first).hue()};
      int clearest = 0;
      double clearest_hue = 0;
      flood(
          unseen, first, Neighbours::eight, [&](Cell cell) { return is_of(spot, cell); },
          [&](Cell cell) {
            spot.box.add(cell);
            ++spot.pixels;
            spot.dark_pixels += lightness_at(cell) < kHalfLight ? 1 : 0;
            if (const Tone tone = tone_at(cell); tone.colourfulness() > clearest) {
              clearest = tone.colourfulness();
              clearest_hue = tone.hue();
            }
          });
      spot.hue = clearest_hue;
      found.push_back(spot);
    });
    return found;
  }

  /// The small spots in a hue that neither the walls nor the ground have, with the letters of a word as one. Empty if
  /// they are too many to be a start and a goal.
  std::vector<Spot> marks_among(std::vector<Spot> spots) const {
    constexpr std::size_t kMostToJoin = 1000;
    if (spots.size() > kMostToJoin) return {};
    const auto is_large = [&](const Spot& spot) {
      return 3 * spot.extent() > std::max(picture_.rows(), picture_.cols());
    };
    std::ranges::sort(spots, std::ranges::greater(), &Spot::pixels);
    std::vector<Spot> marks;
    for (const Spot& spot : spots) {
      const auto has_its_hue = [&](const Spot& other) { return is_large(other) && are_alike(other.hue, spot.hue); };
      if (std::ranges::none_of(spots, has_its_hue)) marks.push_back(spot);
    }
    for (std::size_t first = 0; first < marks.size(); ++first) {
      const int reach = marks[first].extent();
      for (std::size_t other = first + 1; other < marks.size(); ++other) {
        Spot& mark = marks[first];
        if (!are_alike(mark.hue, marks[other].hue) || mark.box.widened(reach).overlap(marks[other].box) == 0) continue;
        mark.box.add(marks[other].box);
        mark.dark_pixels += marks[other].dark_pixels;
        marks.erase(marks.begin() + static_cast<std::ptrdiff_t>(other));
        other = first;
      }
    }
    // Specks that compression has left.
    while (marks.size() > 2 && 16 * marks.back().pixels < marks[1].pixels) marks.pop_back();
    return marks.size() > 2 ? std::vector<Spot>() : marks;
  }

  void take_marks(const std::vector<Spot>& spots) {
    std::vector<Spot> marks = marks_among(spots);
    std::ranges::sort(marks, {}, [](const Spot& mark) {
      return std::tuple(!mark.is_green(), mark.is_red(), mark.box.first.row, mark.box.first.col);
    });
    // Where both ends are given elsewhere, a spot may as well be an obstacle.
    const bool are_usual = marks.size() == 2 && marks[0].is_green() && marks[1].is_red();
    std::erase_if(marks, [&](const Spot& mark) {
      return !are_usual && options_.start && options_.goal &&
             mark.box.overlap(Box(*options_.start)) + mark.box.overlap(Box(*options_.goal)) == 0;
    });

    std::int64_t dark_in_colour = 0;
    for (const Spot& spot : spots) dark_in_colour += spot.dark_pixels;
    for (const Spot& mark : marks) {
      dark_in_colour -= mark.dark_pixels;
      const bool is_goal = marks.size() == 2 ? &mark == &marks.back() : mark.is_red();
      const Cell middle = clear(mark);
      restore_walls_beneath(mark, middle);
      (is_goal ? imported_.goal_marks : imported_.start_marks).push_back(middle);
    }
    const std::int64_t specks = marks.empty() ? 0 : marks.back().pixels / 4;
    if (options_.walls || dark_in_colour <= specks || dark_in_colour > black_pixels_) return;
    throw UnclearWalls(fmt::format(
        "{}: beside its black walls, this picture has dark colours that are not just a start and a goal; give --wall "
        "dark if those are walls too, or --wall black if they are free",
        picture_.name()));
  }

  /// Makes the mark ground, and returns the pixel of it that is nearest to its centre.
  Cell clear(const Spot& mark) {
    Cell middle = mark.box.first;
    double nearest = std::numeric_limits<double>::infinity();
    for_each_cell(mark.box, [&](Cell cell) {
      if (!is_of(mark, cell)) return;
      lightness_at(cell) = 255;
      const double distance = std::hypot(2 * cell.row - mark.box.first.row - mark.box.last.row,
                                         2 * cell.col - mark.box.first.col - mark.box.last.col);
      if (distance < nearest) middle = cell;
      nearest = std::min(nearest, distance);
    });
    return middle;
  }

  /// Whether `cell` is part of a dark line that runs along `step`, rather than across it.
  bool is_on_wall_along(Cell cell, Cell step, int reach) {
    const auto dark_run = [&](Cell way) {
      int length = 0;
      for (const int sign : {-1, 1}) {
        int far = 1;
        while (far <= reach && is_dark({cell.row + sign * far * way.row, cell.col + sign * far * way.col})) ++far;
        length += far - 1;
      }
      return length;
    };
    return is_dark(cell) && dark_run(step) > dark_run({step.col, step.row});
  }

  /// The stretch of one row or column of a dot, from `first` on, if a wall runs into it at both ends.
  std::optional<Box> hidden_wall(const Spot& dot, Cell first, Cell step) {
    const auto moved = [&](Cell cell, int by) { return Cell{cell.row + by * step.row, cell.col + by * step.col}; };
    const auto is_inside = [&](Cell cell) { return dot.box.overlap(Box(cell)) > 0; };
    while (is_inside(first) && !is_of(dot, first)) first = moved(first, 1);
    if (!is_inside(first)) return std::nullopt;
    Cell last = first;
    while (is_inside(moved(last, 1)) && is_of(dot, moved(last, 1))) last = moved(last, 1);
    const bool is_wall = is_on_wall_along(moved(first, -1), step, dot.extent()) &&  //
                         is_on_wall_along(moved(last, 1), step, dot.extent());
    return is_wall ? std::optional(Box(first, last)) : std::nullopt;
  }

  /// A dot that is wider than its corridor hides walls. One that runs into it and out again goes on beneath, unless
  /// the dot's middle is in line with it: then the dot stands in a doorway.
  void restore_walls_beneath(const Spot& dot, Cell middle) {
    if (2 * dot.extent() > 3 * std::min(dot.box.height(), dot.box.width())) return;
    std::vector<Box> walls;
    for (const bool in_rows : {true, false}) {
      const auto wall_at = [&](int offset) {
        return in_rows ? hidden_wall(dot, {middle.row + offset, dot.box.first.col}, {0, 1})
                       : hidden_wall(dot, {dot.box.first.row, middle.col + offset}, {1, 0});
      };
      for (const int sign : {-1, 1}) {
        int offset = 0;
        while (wall_at(sign * offset)) ++offset;
        for (; offset < dot.extent(); ++offset) {
          if (const std::optional<Box> wall = wall_at(sign * offset)) walls.push_back(*wall);
        }
      }
    }
    for (const Box& wall : walls) for_each_cell(wall, [&](Cell cell) { lightness_at(cell) = 0; });
    if (!walls.empty())
      imported_.notes.push_back(
          fmt::format("walls go on beneath the mark at row {}, column {}", middle.row, middle.col));
  }

  /// The lightness of the walls and of the ground, leaving out a few stray pixels at each end.
  std::pair<int, int> ink_and_paper() const {
    std::array<std::size_t, 256> counts{};
    for (const std::uint8_t value : lightness_) ++counts[value];
    const auto first_from = [&](int value, int step) {
      for (std::size_t passed = counts[value]; passed <= lightness_.size() / 500; passed += counts[value])
        value += step;
      return value;
    };
    return {first_from(0, 1), first_from(255, -1)};
  }

  void set_walls() {
    auto [ink, paper] = ink_and_paper();
    const bool is_pale_or_dim = paper - ink >= 40 && (ink > 90 || paper < 165);
    const int threshold = is_pale_or_dim ? (ink + paper + 1) / 2 : kHalfLight;
    const int contrast = is_pale_or_dim ? paper - ink : 255;
    const auto darkness = [&, ground = paper](Cell cell, Cell step, int times) {
      const Cell other{cell.row + times * step.row, cell.col + times * step.col};
      return imported_.grid.contains(other) ? std::max(ground - lightness_at(other), 0) : 0;
    };
    // Smoothing spreads a thin line over two or three pixels, none of which need be dark. The darkest is the wall.
    const auto is_on_thin_line = [&](Cell cell, Cell across) {
      const int own = darkness(cell, across, 0);
      if (5 * own < contrast) return false;
      const int before = darkness(cell, across, -1);
      const int after = darkness(cell, across, 1);
      return own >= std::max(before, after) && 5 * (before + own + after) > 3 * contrast &&
             5 * (own - std::max(darkness(cell, across, -2), darkness(cell, across, 2))) >= contrast;
    };
    for_each_cell(picture_.box(), [&](Cell cell) {
      if (lightness_at(cell) < threshold || is_on_thin_line(cell, {0, 1}) || is_on_thin_line(cell, {1, 0})) {
        imported_.grid.set_wall(cell);
      }
    });
    constexpr std::array<std::string_view, 3> kShades{"dark", "black", "light"};
    imported_.notes.push_back(fmt::format("{} pixels are walls", kShades.at(static_cast<std::size_t>(shade_))));
  }

  const Picture& picture_;
  const ImportOptions& options_;
  WallShade shade_;
  ImportedGrid imported_;
  std::vector<std::uint8_t> lightness_;  ///< Low for a wall, whichever shade the walls have.
  std::int64_t black_pixels_ = 0;
};

}  // namespace

ImportedGrid read_maze_picture(const Picture& picture, const ImportOptions& options) {
  MazePicture maze(picture, options);
  return options.keep_costs ? maze.with_costs() : maze.with_walls();
}

}  // namespace gridbench
