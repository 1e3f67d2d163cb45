// A ROS occupancy map: a YAML file that names a picture and says which of its greys are free.

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "problems/import/import.hpp"
#include "problems/import/picture.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kMostRosMapBytes = 1 << 16;

class RosSettings {
 public:
  explicit RosSettings(const TextInput& input) : name_(input.name()) {
    if (input.buffered().size() > kMostRosMapBytes) {
      throw BadInput(fmt::format("{}: this ROS map is past the limit of {} bytes", name_, kMostRosMapBytes));
    }
    std::string yaml(input.buffered());
    if (yaml.find('\n') == std::string::npos) std::ranges::replace(yaml, '\r', '\n');
    try {
      root_ = YAML::Load(yaml);
    } catch (const YAML::Exception& error) {
      throw bad_input_at(name_, error.mark.line + 1, "this is not YAML: " + error.msg);
    }
    if (!root_.IsMap()) throw bad_input_at(name_, 1, "a ROS map has lines such as image: map.pgm");
  }

  std::string text(const char* key, std::string otherwise = {}) const {
    const YAML::Node value = root_[key];
    if (!value) return otherwise;
    if (!value.IsScalar()) refuse(key, "one value");
    return std::string(trimmed(value.Scalar()));
  }

  /// The place of the value among `choices`, of which the first is the default.
  std::ptrdiff_t choice(const char* key, std::initializer_list<std::string_view> choices, const char* wanted) const {
    const std::string value = text(key, std::string(*choices.begin()));
    const auto* found = std::ranges::find_if(choices, [&](auto word) { return same_ignoring_case(word, value); });
    if (found == choices.end()) refuse(key, wanted);
    return found - choices.begin();
  }

  double share(const char* key, const char* otherwise) const {
    const auto value = parse_number<double>(text(key, otherwise));
    if (!value || !(*value >= 0 && *value <= 1)) refuse(key, "a number from 0 to 1");
    return *value;
  }

  [[noreturn]] void refuse(const char* key, const char* wanted) const {
    const YAML::Node value = root_[key];
    throw bad_input_at(name_, value ? value.Mark().line + 1 : 1, fmt::format("a ROS map's {} must be {}", key, wanted));
  }

 private:
  std::string name_;
  YAML::Node root_;
};

/// What a map's YAML file says, or what ROS saves by default.
struct RosRules {
  enum class Mode { trinary, scale, raw };

  Mode mode = Mode::trinary;
  bool is_negated = false;
  double free_below = 0.196;
  double occupied_above = 0.65;
  std::filesystem::path picture = {};
};

RosRules rules_in(const TextInput& input, const std::filesystem::path& folder) {
  const RosSettings settings(input);
  const std::filesystem::path named = settings.text("image");
  if (named.empty()) settings.refuse("image", "the name of its picture");
  // Maps are often saved with the path that the picture had on the robot.
  std::error_code ignored;
  const bool has_moved =
      !std::filesystem::exists(folder / named, ignored) && std::filesystem::exists(folder / named.filename(), ignored);
  return {static_cast<RosRules::Mode>(settings.choice("mode", {"trinary", "scale", "raw"}, "trinary, scale or raw")),
          settings.choice("negate", {"0", "false", "1", "true"}, "0 or 1") >= 2, settings.share("free_thresh", "0.196"),
          settings.share("occupied_thresh", "0.65"), folder / (has_moved ? named.filename() : named)};
}

/// ROS saves unknown ground in this grey, beside 0 for occupied and 254 for free.
constexpr int kUnknownGrey = 205;

bool has_grey(const Pixel& pixel, int grey) { return pixel.red == grey && pixel.green == grey && pixel.blue == grey; }

/// Whether the picture has more of that grey than smoothing the edges of black and white would explain.
bool has_saved_greys(const Picture& picture) {
  std::int64_t unknown = 0;
  std::int64_t others = 0;
  for_each_cell(picture.box(), [&](Cell cell) {
    const Pixel pixel = picture.pixel(cell);
    if (has_grey(pixel, 0) || has_grey(pixel, 254) || has_grey(pixel, 255)) return;
    ++(has_grey(pixel, kUnknownGrey) ? unknown : others);
  });
  return unknown > others;
}

ImportedGrid grid_by_rules(const Picture& picture, const RosRules& rules, bool keeps_costs) {
  using Mode = RosRules::Mode;
  // ROS 2 saved free_thresh 0.25 for years, by which its own unknown ground would be free.
  const bool knows_unknown = rules.mode == Mode::trinary || (rules.mode == Mode::scale && has_saved_greys(picture));
  const int unknown_grey = rules.is_negated ? 255 - kUnknownGrey : kUnknownGrey;
  const bool has_costs = keeps_costs && rules.mode != Mode::trinary;

  // In percent. A wall has 100 or more.
  const auto occupancy_at = [&](Cell cell) -> double {
    const Pixel pixel = picture.pixel(cell);
    if (pixel.opacity < 255 || (knows_unknown && has_grey(pixel, unknown_grey))) return 100;
    const double shade = picture.mean_of_colours(cell) / picture.white();
    const double share = rules.mode == Mode::raw ? std::round(shade * 255) / 100 : rules.is_negated ? shade : 1 - shade;
    if (has_costs && rules.mode == Mode::raw) return std::round(100 * share);
    if (share > rules.occupied_above) return 100;
    if (share < rules.free_below) return 0;
    if (!has_costs || rules.occupied_above <= rules.free_below) return 100;
    return std::round(100 * (share - rules.free_below) / (rules.occupied_above - rules.free_below));
  };
  ImportedGrid imported{Grid(picture.rows(), picture.cols()), ImportKind::ros_map};
  std::vector<double> costs;
  for_each_cell(imported.grid, [&](Cell cell) {
    const double occupancy = occupancy_at(cell);
    if (occupancy >= 100) imported.grid.set_wall(cell);
    if (has_costs) costs.push_back(1 + occupancy);
  });
  if (has_costs) imported.grid.set_values(std::move(costs));
  imported.notes.push_back(fmt::format("in {}, {}; occupied and unknown pixels are walls", picture.name(),
                                       has_costs ? "a pixel costs 1 more than its occupancy in percent"
                                                 : fmt::format("an occupancy below {} is free", rules.free_below)));
  if (keeps_costs && !has_costs) imported.notes.emplace_back("only the modes scale and raw have costs");
  return imported;
}

}  // namespace

bool starts_a_ros_map(std::string_view start_of_file) {
  return std::ranges::any_of(split(start_of_file.substr(0, kMostRosMapBytes), "\r\n{,"), [](std::string_view line) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return false;
    const std::string_view key = trimmed(line.substr(0, colon), " \t\"'");
    return key == "image" || key == "free_thresh";
  });
}

ImportedGrid read_ros_map(const TextInput& input, const std::filesystem::path& folder, const ImportOptions& options) {
  const RosRules rules = rules_in(input, folder);
  return grid_by_rules(Picture(TextInput::of_file(rules.picture)), rules, options.keep_costs);
}

std::optional<ImportedGrid> read_ros_picture(const Picture& picture, const std::filesystem::path& file,
                                             const ImportOptions& options) {
  std::error_code ignored;
  for (const char* ending : {".yaml", ".yml"}) {
    const std::filesystem::path beside = std::filesystem::path(file).replace_extension(ending);
    if (!std::filesystem::is_regular_file(beside, ignored)) continue;
    const TextInput yaml = TextInput::of_file(beside);
    if (!starts_a_ros_map(yaml.buffered())) continue;
    const RosRules rules = rules_in(yaml, file.parent_path());
    if (!std::filesystem::equivalent(rules.picture, file, ignored)) continue;
    ImportedGrid imported = grid_by_rules(picture, rules, options.keep_costs);
    imported.notes.push_back(fmt::format("its settings are those of {}", beside.string()));
    return imported;
  }
  if (!has_saved_greys(picture)) return std::nullopt;
  ImportedGrid imported = grid_by_rules(picture, {}, options.keep_costs);
  imported.notes.emplace_back("it has the greys that ROS saves; --wall dark reads it as any other picture");
  return imported;
}

}  // namespace gridbench
