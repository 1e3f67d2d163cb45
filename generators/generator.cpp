#include "generators/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "generators/common/cut.hpp"
#include "generators/common/repair.hpp"
#include "generators/common/ring.hpp"
#include "generators/common/scatter.hpp"
#include "problems/custom/dressing.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kUnsolvable = "unsolvable";
constexpr std::string_view kSources = "sources";
constexpr std::string_view kEnds = "ends";
constexpr std::string_view kMinLength = "min_length";
constexpr std::string_view kMaxLength = "max_length";
constexpr std::string_view kAnyLength = "any";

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

/// How many lengths are tried for one instance: about a second's worth. More can be allowed without changing what any
/// seed gives.
std::int64_t most_lengths_to_try(const Recipe& recipe) {
  const Traits& traits = traits_of(recipe.problem);
  const std::int64_t cells = std::int64_t{recipe.rows} * recipe.cols;
  const std::int64_t work = traits.exponential ? 64 * cells * cells : traits.has_values ? 8 * cells : cells;
  return std::clamp<std::int64_t>((1 << 27) / work, 100, 100'000);
}

}  // namespace

std::vector<Option> common_family_options(Problem problem) {
  const Traits& traits = traits_of(problem);
  std::vector<Option> options = traits.has_values ? CostRange::options("1") : std::vector<Option>();
  if (traits.ends == Ends::sources) options.push_back({std::string(kSources), "1", "how many sources a field has"});
  const bool is_built_in = problem != Problem::own;
  if (is_built_in && traits.ends != Ends::none && traits.ends != Ends::sources)
    options.push_back({std::string(kEnds), "corners", "where the start and the goal lie: corners or random"});
  if (is_built_in && traits.ends != Ends::sources) {
    options.push_back({std::string(kMinLength), "0", "the fewest moves that the best answer has"});
    options.push_back({std::string(kMaxLength), std::string(kAnyLength), "the most"});
  }
  options.push_back({std::string(kUnsolvable), "0", "the share of instances with no answer"});
  return options;
}

std::uint64_t seed_at(std::uint64_t seed, std::int64_t index) {
  constexpr std::uint64_t kSeeds = 1'000'000'000'000'000;
  // A stretch from a random place. Random mixes its seed, so neighbours have nothing in common.
  return index == 0 ? seed : (Random(seed).bits() % kSeeds + index) % kSeeds;
}

Generator::Generator(const Family& family, Recipe recipe, Solve (*exact_solver_of)(Problem))
    : recipe_(std::move(recipe)), joins_corners_(family.joins_corners) {
  if (!draws_for(family, recipe_.problem)) {
    throw BadInput(fmt::format("the family {} makes no grids for {}", family.name, name_of(recipe_.problem)));
  }
  check_size(recipe_.problem, recipe_.rows, recipe_.cols);
  if (std::isnan(recipe_.density) || recipe_.density < 0 || recipe_.density > 1) {
    throw BadInput(fmt::format("the density must be from 0 to 1, not {}", recipe_.density));
  }

  if (&family == &users_generator()) {
    // An input need not have the size that it was asked for, so that is recorded too.
    const Option size{"size", std::to_string(std::max(recipe_.rows, recipe_.cols)), "the program's argument SIZE"};
    size_for_users_generator_ = Options(family.name, {size}, recipe_.params).integer(size.name, 1, Grid::kMaxCells);
    recipe_.family = family.name;
    recipe_.params = fmt::format("size={}", size_for_users_generator_);
    return;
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
  const auto is_common = [&](std::string_view name) {
    return !is_its_own(name) && std::ranges::count(offered, name, &Option::name) > 0;
  };
  has_random_ends_ = is_common(kEnds) && options.choice(kEnds, {"corners", "random"}) == 1;
  if (is_common(kMinLength)) min_length_ = options.integer(kMinLength, 0, Grid::kMaxCells);
  if (is_common(kMaxLength) && !same_ignoring_case(options.text(kMaxLength), kAnyLength))
    max_length_ = options.integer(kMaxLength, 0, Grid::kMaxCells);
  if (min_length_ > 0 || max_length_ < Grid::kMaxCells) prepare_bounds(exact_solver_of);
  if (family.prepare) draw_ = family.prepare(options);
  if (!draw_) throw BadInput(fmt::format("the family {} has no function that draws", family.name));

  recipe_.family = family.name;
  recipe_.params = canonical_params(family, offered, options);
  if (recipe_.density == 0) recipe_.density = 0;  // Minus zero has other bits.
  stream_ = stream_of(recipe_);
}

void Generator::prepare_bounds(Solve (*exact_solver_of)(Problem)) {
  if (min_length_ > max_length_)
    throw BadInput(fmt::format("the least length, {}, is more than the greatest, {}", min_length_, max_length_));
  const Traits& traits = traits_of(recipe_.problem);
  if (traits.ends != Ends::none && min_length_ >= std::int64_t{recipe_.rows} * recipe_.cols)
    throw BadInput(fmt::format("no best path on a {}x{} grid has {} moves", recipe_.rows, recipe_.cols, min_length_));
  if (!traits.has_values && exact_solver_of == nullptr) throw BadInput("bounds on the length need a solver");
  // With costs, best paths can differ in length. The verifier's choice among them stays, while a solver's may change.
  solve_ = traits.has_values ? [](const Instance& each) { return *rules_of(each.problem).verified_answer(each); }
                             : exact_solver_of(recipe_.problem);
}

Instance Generator::generate(std::uint64_t seed) const {
  // A grid gets so many pairs of ends, and so many solves, before it makes way for the next.
  constexpr int kPairsOnGrid = 16384;
  constexpr int kSolvesOnGrid = 16;
  Random random(stream_ ^ Random(seed).bits());
  std::optional<bool> unsolvable;
  std::int64_t shortest = Grid::kMaxCells;
  std::int64_t longest = 0;
  const auto has_its_length = [&](const Instance& instance) {
    const std::int64_t length = solve_ ? solve_(instance).length : Answer::kNoWay;
    shortest = std::min(shortest, length);
    longest = std::max(longest, length);
    return length == Answer::kNoWay || (length >= min_length_ && length <= max_length_);
  };
  for (std::int64_t tries = 0; tries == 0 || tries < most_lengths_to_try(recipe_); ++tries) {
    Instance instance = draw_usable(seed, random, unsolvable);
    if (!has_random_ends_) {
      if (has_its_length(instance)) return instance;
      continue;
    }
    const RandomEnds ends(instance);
    for (int pairs = 0, solves = 0; pairs < kPairsOnGrid && solves < kSolvesOnGrid; ++pairs) {
      ends.place(instance, random);
      const Cell apart{std::abs(instance.start.row - instance.goal.row),
                       std::abs(instance.start.col - instance.goal.col)};
      if (!*unsolvable && std::max(apart.row, apart.col) > max_length_ && pairs + 1 < kPairsOnGrid) continue;
      if (has_its_length(instance)) return instance;
      tries += ++solves > 1 ? 1 : 0;
    }
  }
  const std::string wanted = max_length_ == Grid::kMaxCells ? fmt::format("at least {}", min_length_)
                                                            : fmt::format("from {} to {}", min_length_, max_length_);
  throw CannotFinish(fmt::format(
      "almost no instance of the family {} at {}x{} has a length of {} moves: {} tries for the seed {} gave from {} to "
      "{}; widen the bounds, or choose another size or family",
      recipe_.family, recipe_.rows, recipe_.cols, wanted, count_text(most_lengths_to_try(recipe_)), seed, shortest,
      longest));
}

/// Tosses for `unsolvable` unless that is decided, so that bounds on the length do not change the share of those.
Instance Generator::draw_usable(std::uint64_t seed, Random& random, std::optional<bool>& unsolvable) const {
  constexpr int kMostDraws = 200;
  const bool is_decided = unsolvable.has_value();
  for (int draws = 1;; ++draws) {
    if (is_decided && interrupted()) throw Interrupted();
    if (!is_decided) unsolvable = random.chance(unsolvable_share_);
    Instance instance = draw(seed, random, *unsolvable);
    const std::optional<std::string> refusal = rules_of(recipe_.problem).refusal(instance);
    if (!refusal) return instance;
    seed = Random(seed).bits();
    if (draws < kMostDraws) continue;
    throw CannotFinish(fmt::format("none of {} grids of the family {} at {}x{} can be used; of the last, {}", draws,
                                   recipe_.family, recipe_.rows, recipe_.cols, *refusal));
  }
}

Instance Generator::first_draw(std::uint64_t seed) const {
  Random random(stream_ ^ Random(seed).bits());
  return draw(seed, random, random.chance(unsolvable_share_));
}

/// Only the user's generator takes `seed`, and all families `random`.
Instance Generator::draw(std::uint64_t seed, Random& random, bool unsolvable) const {
  if (size_for_users_generator_ > 0)
    return definition_of(recipe_.problem).generator(recipe_.problem, seed, size_for_users_generator_);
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
    // A single line loses its costs there, which is part of what its seed gives.
    if (!joins_corners_ || std::min(grid.rows(), grid.cols()) == 1) join_corners(grid, random);
    if (unsolvable) part_corners(grid, random);
    if (unsolvable && traits.has_values) close_diagonal_gaps(grid);
  }
  Instance instance =
      make_instance(recipe_.problem, traits.ring > 0 ? with_ring(grid, Grid::Fill::walls) : std::move(grid));
  if (traits.scatters_ends) scatter_ends(instance, random);
  if (sources_ > 0) scatter_sources(instance, sources_, random);
  return dressed(with_pinned_ends(std::move(instance), !unsolvable), random);
}

Recipe Generator::recipe(std::uint64_t seed) const {
  Recipe recipe = recipe_;
  recipe.seed = seed;
  return recipe;
}

}  // namespace gridbench
