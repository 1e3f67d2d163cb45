#include "problems/import/arrays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "problems/arrays/case_arrays.hpp"
#include "problems/arrays/numbers.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

std::string keys_in_words(const NumpyFile& file) {
  constexpr std::size_t kMostListed = 12;
  const std::span listed = std::span(file.keys()).first(std::min(file.keys().size(), kMostListed));
  return printable(fmt::format("{}{}", fmt::join(listed, ", "), listed.size() < file.keys().size() ? ", ..." : ""));
}

/// The one that the user names, or the only one that can hold grids.
std::string key_of_grids(const NumpyFile& file, const ImportOptions& options) {
  if (options.key && !file.has(*options.key)) {
    throw BadInput(file.has("")
                       ? "a .npy has one array, so leave out --key"
                       : fmt::format("it has no array {}, but {}", in_quotes(*options.key), keys_in_words(file)));
  }
  if (options.key) return *options.key;
  if (file.keys().size() == 1) return file.keys().front();
  std::vector<std::string> fitting;
  for (const std::string& key : file.keys()) {
    if (key == "start" || key == "goal" || key == "sources") continue;
    try {
      if (file.open(key).header().shape.size() >= 2) fitting.push_back(key);
    } catch (const BadInput&) {
      continue;  // It is no array of numbers.
    }
  }
  if (fitting.size() == 1) return fitting.front();
  throw BadInput(fmt::format("say with --key which of its arrays holds the grids: {}", keys_in_words(file)));
}

/// The grids of one array, with `inf` for a wall and 1 or its cost for a free cell.
class GridsOfArray {
 public:
  GridsOfArray(const NumpyFile& file, const ImportOptions& options)
      : key_(key_of_grids(file, options)), stored_(file.open(key_)), keeps_costs_(options.keep_costs) {
    if (options.costs) throw BadInput("--costs is for letters; --keep-costs takes an array's numbers as costs");
    if (shape().size() != 2 && !is_stack())
      throw BadInput(
          fmt::format("{} has the shape {}, but grids need (H, W) or (N, H, W)", name(), shape_text(shape())));
    check_size(Problem(), shape().rbegin()[1], shape().back());
    if (count() == 0) throw BadInput(name() + " holds no grid");
    const Numbers numbers(name(), stored_.header());
    const std::string given = options.walls.value_or("");
    for (const std::string_view word : split(given, ", ")) walls_.push_back(wall_value(word, numbers.type()));
  }

  const std::vector<std::int64_t>& shape() const { return stored_.header().shape; }
  bool is_stack() const { return shape().size() == 3; }
  std::int64_t count() const { return is_stack() ? shape().front() : 1; }
  std::int64_t cells_of_grid() const { return shape().back() * shape().rbegin()[1]; }

  /// The next grids, or the one of an array with no first axis.
  Array next(std::int64_t count) {
    const ArrayView view = is_stack() ? stored_.next(count) : stored_.whole();
    const std::vector<double> numbers = Numbers(name(), view).all();
    if (walls_.empty() && !keeps_costs_) ask_for_walls(numbers, view.type);
    Array costs = empty_array("<f8", view.shape);
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      const double number = numbers[place];
      const auto is_it = [&](double wall) { return wall == number || (std::isnan(wall) && std::isnan(number)); };
      const bool is_wall = std::ranges::any_of(walls_, is_it) || (keeps_costs_ && number == kWall);
      if (!is_wall && keeps_costs_ && !(number > 0)) {
        throw BadInput(fmt::format("a cost is a number above 0, but {0} holds {1}; if it means a wall, add --wall={1}",
                                   name(), std::isnan(number) ? std::nan("") : number));
      }
      wall_cells_ += is_wall ? 1 : 0;
      set_element(costs, place, is_wall ? kWall : keeps_costs_ ? number : 1);
    }
    return costs;
  }

  /// Once all are read.
  std::string walls_in_words() const {
    const std::string what = walls_.empty() ? "inf" : fmt::format("{}", fmt::join(walls_, " or "));
    return fmt::format("in {}, a wall is {}: {} of {}", name(), what, count_text(wall_cells_),
                       counted(count() * cells_of_grid(), "cell"));
  }

 private:
  static constexpr double kWall = std::numeric_limits<double>::infinity();

  std::string name() const { return key_.empty() ? "the array" : printable(key_); }

  static double wall_value(std::string_view word, const ElementType& type) {
    if (same_ignoring_case(word, "true") || same_ignoring_case(word, "false")) return word.size() == 4 ? 1 : 0;
    const std::optional<double> number = parse_number<double>(word);
    if (!number) throw BadInput("for an array, --wall takes values such as 1, true or 0,255, not " + in_quotes(word));
    // The user's 0.1 means the float32 that prints so.
    return type.kind == 'f' && type.bytes == 4 && suits_float32(*number) ? static_cast<float>(*number) : *number;
  }

  [[noreturn]] void ask_for_walls(const std::vector<double>& numbers, std::string_view type) const {
    constexpr std::size_t kMostListed = 8;
    std::set<double> values;
    for (auto number = numbers.begin(); number != numbers.end() && values.size() <= kMostListed; ++number) {
      if (!std::isnan(*number)) values.insert(*number);
    }
    if (type.ends_with("b1")) throw UnclearWalls("say what a wall is, with --wall true or --wall false");
    const std::string held = values.size() > kMostListed ? "many values" : fmt::format("{}", fmt::join(values, ", "));
    throw UnclearWalls(fmt::format(
        "say what a wall is, with --wall VALUE; {} holds {}. If those are costs, add --keep-costs", name(), held));
  }

  std::string key_;
  StoredArray stored_;
  bool keeps_costs_;
  std::vector<double> walls_;
  std::int64_t wall_cells_ = 0;
};

}  // namespace

std::string advice_on_importing_arrays(const NumpyFile& file, const std::filesystem::path& path) {
  const std::string what = file.has("") ? "a bare array does not say what a wall is"
                                        : "it has no array walls or costs, but " + keys_in_words(file);
  const bool is_named = !path.empty() && path != "-";
  return fmt::format("{}\nTo convert it, give the value of a wall, or --keep-costs:\n  {}", what,
                     shell_command({"gridbench", "import", is_named ? as_argument(path) : "FILE", "--wall", "VALUE",
                                    "-o", unused_import_name(is_named ? path : "", ".npz")}));
}

ImportedGrid read_array_grid(const NumpyFile& file, const ImportOptions& options) {
  GridsOfArray grids(file, options);
  if (grids.count() > 1) throw BadInput(fmt::format("it holds {} grids, so give -o NAME.npz", grids.count()));
  const Array costs = grids.next(1);
  ArrayViews arrays{{"costs", costs.view()}};
  std::map<std::string, StoredArray> ends;
  for (const std::string key : {"start", "goal"}) {
    if (file.has(key)) arrays[key] = ends.emplace(key, file.open(key)).first->second.whole();
  }
  if (CaseArrays(Problem::terrain, arrays).count() > 1) throw BadInput("it holds several cases, so give -o NAME.npz");
  const Instance instance = instances_in(Problem::terrain, arrays).at(0);
  ImportedGrid imported{*instance.grid, ImportKind::array, {grids.walls_in_words()}};
  if (ends.contains("start")) imported.start_marks = {instance.start};
  if (ends.contains("goal")) imported.goal_marks = {instance.goal};
  return imported;
}

std::string convert_arrays(const NumpyFile& file, const ImportOptions& options, Problem problem, NpzWriter& output) {
  constexpr std::int64_t kCellsAtOnce = 1 << 17;
  GridsOfArray grids(file, options);
  using Shape = std::vector<std::int64_t>;
  std::string notes;
  std::map<std::string, StoredArray> stored;
  ArrayViews ends;
  const auto add_end = [&](const std::string& key, const std::optional<Cell>& given, std::string_view flag) {
    if (given) {
      const bool is_source = key == "sources";
      ends[is_source ? "source_cells" : key] = {"<i4", is_source ? Shape{1, 2} : Shape{2}, &*given};
      notes += fmt::format("  {}: row {}, column {}\n", key, given->row, given->col);
    } else if (file.has(key)) {
      ends[key] = stored.emplace(key, file.open(key)).first->second.header();
      notes += fmt::format("  {}: as its array of that name says\n", key);
    } else {
      notes += fmt::format("  {}: the usual corner, unless you give {}\n", key, flag);
    }
  };
  const bool has_sources = traits_of(problem).ends == Ends::sources;
  add_end(has_sources ? "sources" : "start", options.start, "--start");
  if (!has_sources) add_end("goal", options.goal, "--goal");
  const bool has_ends = !ends.empty();

  ArrayViews arrays = std::move(ends);
  arrays["costs"] = {"<f8", grids.shape()};
  CaseArrays cases(problem, arrays);
  if (cases.count() == 0) throw BadInput("it holds no case");
  const auto is_shared = [&](std::string_view key) {
    return arrays.find(key)->second.shape.size() == std::ranges::find(kCaseKeys, key, &CaseKey::name)->axes;
  };
  Array costs;
  for (std::int64_t first = 0, count = 0; first < cases.count(); first += count) {
    if (interrupted()) throw Interrupted();
    count = std::min(kCellsAtOnce / grids.cells_of_grid() + 1, cases.count() - first);
    const bool has_new_grids = grids.is_stack() || first == 0;
    if (has_new_grids) arrays["costs"] = (costs = grids.next(count)).view();
    for (auto& [key, array] : stored) {
      if (!is_shared(key) || first == 0) arrays[key] = is_shared(key) ? array.whole() : array.next(count);
    }
    const std::vector<Instance> instances = cases.next(arrays, count);
    if (has_new_grids)
      output.append(grids.is_stack() || cases.count() == 1 ? grid_arrays(instances) : shared_grid_array(instances[0]));
    // An end that nobody gave stays out, since the usual one depends on the problem.
    for (const auto& [key, array] : has_ends ? end_arrays(instances) : Arrays()) {
      if (has_sources || arrays.contains(key)) output.append(key, array);
    }
  }
  return fmt::format("{}.\n  {}\n{}", counted(cases.count(), "case"), grids.walls_in_words(), notes);
}

}  // namespace gridbench
