#include "harness/stress/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "base/errors.hpp"
#include "harness/source/recipes.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// Sides double this often, so that even a program that takes 30 ms to start meets the largest within seconds.
constexpr double kProbesPerDoubling = 16;

/// The full-size probes start after so many random ones, and take one turn in so many.
constexpr std::int64_t kProbesBeforeFullSize = 48;
constexpr std::int64_t kFullSizeEvery = 4;

struct Pattern {
  std::string_view name;
  std::string_view description;
  bool (*has_wall)(Cell cell, Size size);
};

constexpr Pattern kOpen{"open", "no walls", [](Cell, Size) { return false; }};
constexpr Pattern kSnake{"snake", "one corridor that winds through every row", [](Cell cell, Size size) {
                           return cell.row % 2 == 1 && cell.col != (cell.row % 4 == 1 ? size.cols - 1 : 0);
                         }};
constexpr Pattern kUprightSnake{"upright-snake", "one corridor that winds through every column",
                                [](Cell cell, Size size) {
                                  return kSnake.has_wall({cell.col, cell.row}, {size.cols, size.rows});
                                }};
constexpr Pattern kDiagonal{"diagonal", "a diagonal wall", [](Cell cell, Size size) {
                              return cell.row + cell.col == (size.rows + size.cols) / 2 - 1;
                            }};
constexpr std::array kPatterns{
    kOpen,
    Pattern{"solid", "as many walls as there can be", [](Cell, Size) { return true; }},
    Pattern{"bar-across", "a wall across the middle", [](Cell cell, Size size) { return cell.row == size.rows / 2; }},
    Pattern{"bar-down", "a wall down the middle", [](Cell cell, Size size) { return cell.col == size.cols / 2; }},
    kSnake,
    Pattern{"pillars", "pillars", [](Cell cell, Size) { return cell.row % 2 == 1 && cell.col % 2 == 1; }},
    kDiagonal};

struct FullSizePattern {
  Pattern pattern;
  bool has_all_rows = true;
  bool has_all_cols = true;
};

constexpr std::array<FullSizePattern, 5> kFullSizePatterns{
    {{kSnake}, {kOpen}, {kDiagonal}, {kOpen, false, true}, {kOpen, true, false}}};

template <class IsWall>
Grid grid_of(Size size, IsWall is_wall) {
  Grid grid(size.rows, size.cols);
  for (int row = 0; row < size.rows; ++row) {
    for (int col = 0; col < size.cols; ++col) {
      if (is_wall(Cell{row, col})) grid.set_wall({row, col});
    }
  }
  return grid;
}

/// The pattern lies inside any ring, which the guarantees may then close.
Grid patterned(Problem problem, Size size, const Pattern& pattern) {
  const int margin = traits_of(problem).ring;
  return grid_of(size, [&](Cell cell) {
    return pattern.has_wall({cell.row - margin, cell.col - margin}, {size.rows - 2 * margin, size.cols - 2 * margin});
  });
}

/// The families make their longest ways from corner to corner, so those stay common.
Sketch with_random_ends(Grid grid, Random& random) {
  const auto end = [&](Cell corner) { return random.chance(0.4) ? corner : random_cell(grid, random); };
  Cell start = end({0, 0});
  Cell goal = end({grid.rows() - 1, grid.cols() - 1});
  if (random.chance(0.3)) std::swap(start, goal);
  return {std::move(grid), start, goal};
}

/// One is the most common count, and there are at most 32.
void add_random_sources(Sketch& sketch, Random& random) {
  const auto count = static_cast<std::size_t>(std::pow(33, random.fraction() * random.fraction()));
  sketch.sources = {sketch.start};
  while (sketch.sources.size() < count) sketch.sources.push_back(random_cell(sketch.grid, random));
}

/// Each range is the downfall of some method: ties, values below 1, fractions, and values too far apart for buckets or
/// for narrow numbers.
void give_random_values(Grid& grid, Random& random) {
  struct Range {
    int least;
    int greatest;
    double divisor;
  };
  constexpr std::array<Range, 8> kRanges{
      {{1, 2, 1}, {1, 9, 1}, {3, 3, 1}, {2, 300, 1}, {1, 70'000, 1}, {1, 8, 4}, {10, 999, 100}, {1, 1'000'000, 1000}}};
  const auto [least, greatest, divisor] = kRanges.at(random.below(kRanges.size()));
  const bool only_extremes = random.chance(0.3);
  std::vector<double> values(grid.cell_count());
  for (double& value : values) {
    const int above = only_extremes ? (greatest - least) * random.below(2) : random.below(greatest - least + 1);
    value = (least + above) / divisor;
  }
  grid.set_values(std::move(values));
}

NamedProbe pattern_probe(const Domain& domain, Size size, const Pattern& pattern, bool is_backwards) {
  const Cell far_corner{size.rows - 1, size.cols - 1};
  return {domain.instance_of({patterned(domain.problem, size, pattern), is_backwards ? far_corner : Cell{},
                              is_backwards ? Cell{} : far_corner}),
          fmt::format("{}x{}-{}", size.rows, size.cols, pattern.name),
          fmt::format("a {}x{} grid with {}{}", size.rows, size.cols, pattern.description,
                      is_backwards ? ", from the bottom right to the top left" : "")};
}

}  // namespace

Cell random_cell(const Grid& grid, Random& random) { return {random.below(grid.rows()), random.below(grid.cols())}; }

int Domain::smallest_side() const {
  const Traits& traits = traits_of(problem);
  return (keep_guarantees ? traits.contest_sides : traits.sides).smallest;
}

Instance Domain::instance_of(Sketch sketch) const {
  const Traits& traits = traits_of(problem);
  std::vector<Cell> sources;
  if (traits.ends == Ends::sources) {
    for (const Cell source : sketch.sources) {
      if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    }
    if (sources.empty()) sources = {sketch.start};
  }
  if (traits.ends != Ends::anywhere) std::tie(sketch.start, sketch.goal) = usual_ends(problem, sketch.grid);
  for (Cell* end : {&sketch.start, &sketch.goal}) {
    const int ring = traits.ring;
    *end = {std::clamp(end->row, ring, sketch.grid.rows() - 1 - ring),
            std::clamp(end->col, ring, sketch.grid.cols() - 1 - ring)};
  }
  if (keep_guarantees) impose_guarantees(problem, sketch.grid, sketch.start, sketch.goal, sources);
  // A solver may choose its method by the bounds, so they must be those that the case has when it is read back.
  GridLayout::tighten_bounds(sketch.grid);
  return {problem, std::make_shared<const Grid>(std::move(sketch.grid)), sketch.start, sketch.goal, std::move(sources)};
}

bool Domain::contains(const Instance& instance) const {
  const Rules& rules = rules_of(problem);
  return (!solvable_only || rules.is_solvable(instance)) && !rules.refusal(instance);
}

Domain domain_of(Problem problem, std::optional<int> largest_side, bool keep_guarantees, bool solvable_only) {
  const Domain domain{problem, largest_side.value_or(traits_of(problem).contest_sides.largest), keep_guarantees,
                      solvable_only};
  check_size(problem, domain.largest_side, domain.largest_side);
  if (domain.largest_side < domain.smallest_side()) {
    throw BadInput("--max-size must be at least " + std::to_string(domain.smallest_side()));
  }
  return domain;
}

Probes::Probes(Domain domain, const std::vector<Family>& families, std::uint64_t seed) : domain_(domain), seed_(seed) {
  std::ranges::copy_if(families, std::back_inserter(families_),
                       [&](const Family& family) { return draws_for(family, domain.problem); });

  const int smallest = domain.smallest_side();
  std::vector<Size> sizes{
      {smallest, smallest}, {smallest + 1, smallest + 1}, {smallest + 2, smallest + 2}, {smallest + 3, smallest + 3}};
  if (!traits_of(domain.problem).square) {
    sizes = {{1, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {2, 3}, {3, 2}, {3, 3}, {5, 3}};
    for (Size& size : sizes) size = {size.rows + smallest - 1, size.cols + smallest - 1};
  }
  std::set<std::uint64_t> hashes;
  const auto add = [&](Size size, const Pattern& pattern) {
    if (std::max(size.rows, size.cols) > domain.largest_side) return;
    for (const bool is_backwards : {false, true}) {
      NamedProbe probe = pattern_probe(domain, size, pattern, is_backwards);
      if (hashes.insert(hash_of(probe.instance)).second) small_edge_cases_.push_back(std::move(probe));
    }
  };
  for (const Size size : sizes) {
    for (const Pattern& pattern : kPatterns) add(size, pattern);
  }
  // No other way from the top left has to go up, and few ways on small random grids do.
  add({sizes.back().cols, sizes.back().rows}, kUprightSnake);
}

Probes Probes::only_random() const {
  Probes probes = *this;
  probes.small_edge_cases_.clear();
  probes.has_full_size_ = false;
  return probes;
}

Instance Probes::at(std::int64_t index) const {
  if (index < std::ssize(small_edge_cases_)) return small_edge_cases_[index].instance;
  const std::int64_t random_index = index - std::ssize(small_edge_cases_);
  const auto [turn, offset] = std::div(random_index - kProbesBeforeFullSize, kFullSizeEvery);
  if (offset == 0 && turn >= 0 && std::cmp_less(turn, full_size_count())) return full_size(turn).instance;
  Random random(Random(seed_).bits() + index);
  Grid grid = random_grid(random_index, random);
  const Traits& traits = traits_of(domain_.problem);
  if (traits.has_values && random.chance(grid.has_values() ? 0.3 : 0.8)) give_random_values(grid, random);
  Sketch sketch = with_random_ends(std::move(grid), random);
  if (traits.ends == Ends::sources) add_random_sources(sketch, random);
  return domain_.instance_of(std::move(sketch));
}

std::size_t Probes::full_size_count() const { return has_full_size_ ? kFullSizePatterns.size() + families_.size() : 0; }

NamedProbe Probes::full_size(std::size_t place) const {
  const int side = domain_.largest_side;
  if (place < kFullSizePatterns.size()) {
    const auto& [pattern, has_all_rows, has_all_cols] = kFullSizePatterns.at(place);
    const int thin = traits_of(domain_.problem).square ? side : domain_.smallest_side();
    return pattern_probe(domain_, {has_all_rows ? side : thin, has_all_cols ? side : thin}, pattern, false);
  }
  const Family& family = families_.at(place - kFullSizePatterns.size());
  const Generator generator = make_generator(families_, domain_.problem, family.name, {side, side}, std::nullopt);
  return {domain_.instance_of({*generator.first_draw(seed_).grid, {0, 0}, {side - 1, side - 1}}), family.name,
          fmt::format("the family {} at {}x{}{}{}", family.name, side, side, family.summary.empty() ? "" : ": ",
                      family.summary)};
}

Grid Probes::random_grid(std::int64_t index, Random& random) const {
  const int smallest = domain_.smallest_side();
  const double doublings = std::min(static_cast<double>(index) / kProbesPerDoubling, 20.0);
  const int largest =
      static_cast<int>(std::min(std::max(smallest + 1, 4) * std::exp2(doublings), 1.0 * domain_.largest_side));
  // Most faults show on small grids, which are cheap, but overflows need the very largest.
  const bool is_extreme = random.below(6) == 0;
  const auto side = [&] {
    if (is_extreme) return random.below(8) == 0 ? smallest : largest;
    const int least =
        traits_of(domain_.problem).exponential ? std::min(4, largest) : std::max(smallest, std::min(2, largest));
    return std::min(largest, static_cast<int>(least * std::pow((largest + 1.0) / least, random.fraction())));
  };
  const int rows = side();
  const Size size{rows, traits_of(domain_.problem).square ? rows : side()};

  if (is_extreme && random.below(2) == 0) {
    const Pattern& pattern = random.below(2) == 0 ? kOpen : kPatterns[random.below(kPatterns.size())];
    return patterned(domain_.problem, size, pattern);
  }
  const double density = std::round(random.fraction() * 50) / 100;
  // Walls that nobody repairs are what gives mazes with no path, and boards and corners outside the guarantees.
  if (random.below(3) == 0 || size_objection(domain_.problem, size.rows, size.cols)) {
    return grid_of(size, [&](Cell) { return random.chance(density); });
  }
  const Family& family = families_[random.below(static_cast<int>(families_.size()))];
  const auto chosen_density = random.below(2) == 0 ? std::optional(density) : std::nullopt;
  return *make_generator(families_, domain_.problem, family.name, size, chosen_density).first_draw(random.bits()).grid;
}

}  // namespace gridbench
