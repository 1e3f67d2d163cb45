#include "generators/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "generators/common/cut.hpp"
#include "generators/common/repair.hpp"
#include "generators/common/ring.hpp"
#include "generators/common/scatter.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kUnsolvable = "unsolvable";
constexpr std::string_view kSources = "sources";

/// For a word or a number whose spelling does not matter.
std::string plainest_spelling(std::string value) {
  if (const auto number = parse_number<double>(value)) return fmt::format("{}", *number == 0 ? 0 : *number);
  for (char& letter : value) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return value;
}

/// The options that differ from their defaults, in the order offered.
/// The values of a user's own options stay as they were written, since only that family knows what they mean.
std::string canonical_params(const Family& family, const std::vector<Option>& offered, const Options& options) {
  const bool built_in = std::ranges::count(built_in_families(), family.name, &Family::name) > 0;
  const auto breaks_a_label = [](unsigned char letter) {
    return letter <= ' ' || letter == ',' || letter == ';' || letter == '#' || letter == '"';
  };
  std::string params;
  for (const Option& option : offered) {
    std::string value = options.text(option.name);
    if (built_in || &option >= offered.data() + family.options.size()) value = plainest_spelling(value);
    if (value == option.default_value) continue;
    if (std::ranges::any_of(value, breaks_a_label)) {
      throw BadInput(fmt::format("{}: {} cannot be recorded as {}; leave out spaces, quotes, commas, semicolons and #",
                                 family.name, option.name, in_quotes(value)));
    }
    params += fmt::format("{}{}={}", params.empty() ? "" : ":", option.name, value);
  }
  return params;
}

/// Stirs in the problem, the family, the size and the density, so that one seed gives unrelated grids across them.
/// The params stay out: `unsolvable` then changes only the instances that it cuts. So do the problem's options, so that
/// all move rules can be tried on one grid.
std::uint64_t stream_of(const Recipe& recipe) {
  std::uint64_t stream = 0;
  const auto stir = [&](std::uint64_t word) { stream = Random(stream ^ word).bits(); };
  const std::string_view problem = split_at_first(name_of(recipe.problem), ':').first;
  for (const unsigned char letter : fmt::format("{} {}", problem, recipe.family)) stir(letter);
  stir(recipe.rows);
  stir(recipe.cols);
  stir(std::bit_cast<std::uint64_t>(recipe.density));
  return stream;
}

}  // namespace

std::vector<Option> common_family_options(Problem problem) {
  const Traits& traits = traits_of(problem);
  std::vector<Option> options = traits.has_values ? CostRange::options("1") : std::vector<Option>();
  if (traits.ends == Ends::sources) options.push_back({std::string(kSources), "1", "how many sources a field has"});
  options.push_back({std::string(kUnsolvable), "0", "the share of instances with no answer"});
  return options;
}

Generator::Generator(const Family& family, Recipe recipe) : recipe_(std::move(recipe)) {
  if (!draws_for(family, recipe_.problem)) {
    throw BadInput(fmt::format("the family {} makes no grids for {}", family.name, name_of(recipe_.problem)));
  }
  check_size(recipe_.problem, recipe_.rows, recipe_.cols);
  if (std::isnan(recipe_.density) || recipe_.density < 0 || recipe_.density > 1) {
    throw BadInput(fmt::format("the density must be from 0 to 1, not {}", recipe_.density));
  }

  std::vector<Option> offered = family.options;
  const auto is_its_own = [&](std::string_view name) {
    return std::ranges::count(family.options, name, &Option::name) > 0;
  };
  for (const Option& option : common_family_options(recipe_.problem)) {
    if (!is_its_own(option.name)) offered.push_back(option);
  }
  const Options options(family.name, offered, recipe_.params);
  const Traits& traits = traits_of(recipe_.problem);
  if (traits.has_values && !is_its_own("min") && !is_its_own("max")) added_costs_.emplace(options);
  if (traits.ends == Ends::sources) sources_ = options.integer(kSources, 1, std::int64_t{recipe_.rows} * recipe_.cols);
  unsolvable_share_ = options.number(kUnsolvable, 0, 1);
  if (unsolvable_share_ > 0 && traits.ends == Ends::none && recipe_.rows < 3) {
    throw BadInput(fmt::format("a {0}x{0} {1} board has no inner cell, so it cannot be unsolvable", recipe_.rows,
                               name_of(recipe_.problem)));
  }
  if (family.prepare) draw_ = family.prepare(options);
  if (!draw_) throw BadInput(fmt::format("the family {} has no function that draws", family.name));

  recipe_.family = family.name;
  recipe_.params = canonical_params(family, offered, options);
  if (recipe_.density == 0) recipe_.density = 0;  // Minus zero has other bits.
  stream_ = stream_of(recipe_);
}

Instance Generator::generate(std::uint64_t seed) const {
  constexpr int kMostDraws = 200;
  Random random(stream_ ^ Random(seed).bits());
  for (int draws = 1;; ++draws) {
    Instance instance = draw(random);
    const std::optional<std::string> refusal = rules_of(recipe_.problem).refusal(instance);
    if (!refusal) return instance;
    if (draws < kMostDraws) continue;
    throw CannotFinish(fmt::format("none of {} grids of the family {} at {}x{} can be used; of the last, {}", draws,
                                   recipe_.family, recipe_.rows, recipe_.cols, *refusal));
  }
}

Instance Generator::first_draw(std::uint64_t seed) const {
  Random random(stream_ ^ Random(seed).bits());
  return draw(random);
}

Instance Generator::draw(Random& random) const {
  const bool unsolvable = random.chance(unsolvable_share_);

  const Traits& traits = traits_of(recipe_.problem);
  const GridRequest request{traits.families_of.value_or(recipe_.problem), recipe_.rows - 2 * traits.ring,
                            recipe_.cols - 2 * traits.ring, recipe_.density};
  Grid grid = draw_(request, random);
  if (grid.rows() != request.rows || grid.cols() != request.cols) {
    throw BadInput(fmt::format("the family {} drew a {}x{} grid when asked for {}x{}", recipe_.family, grid.rows(),
                               grid.cols(), request.rows, request.cols));
  }

  if (added_costs_ && !added_costs_->is_plain()) added_costs_->give_costs(grid, scattered_levels(request, random));

  if (traits.ends == Ends::none) {
    let_everyone_out(grid, random);
    if (unsolvable) wall_someone_in(grid, random);
  } else {
    join_corners(grid, random);
    if (unsolvable) part_corners(grid, random);
    if (unsolvable && traits.has_values) close_diagonal_gaps(grid);
  }
  Instance instance =
      make_instance(recipe_.problem, traits.ring > 0 ? with_ring(grid, Grid::Fill::walls) : std::move(grid));
  if (traits.scatters_ends) scatter_ends(instance, random);
  if (sources_ > 0) scatter_sources(instance, sources_, random);
  return instance;
}

Recipe Generator::recipe(std::uint64_t seed) const {
  Recipe recipe = recipe_;
  recipe.seed = seed;
  return recipe;
}

}  // namespace gridbench
