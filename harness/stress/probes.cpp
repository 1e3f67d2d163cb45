#include "harness/stress/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

#include "base/interrupts.hpp"
#include "harness/source/recipes.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Sides double this often, so that even a program that takes 30 ms to start meets the largest within seconds.
constexpr double kProbesPerDoubling = 16;

/// The full-size probes start after so many random ones, and take one turn in so many.
constexpr std::int64_t kProbesBeforeFullSize = 48;
constexpr std::int64_t kFullSizeEvery = 4;

/// A contest seldom allows many cases of the largest size. Unless two take more, a file has at most so many cells.
constexpr std::int64_t kCellsInFile = 250'000;
/// Once a file's lists have so many lines, its later cases have the fewest. At twice as many, it ends.
constexpr std::int64_t kLinesInFile = 250'000;
/// A design as it is, and with a way dug.
constexpr int kPlainDraws = 2;
/// A longer file repeats its cases.
constexpr std::size_t kMostDifferentCases = 50;

constexpr std::array kBetweenCorners{Placing::corners, Placing::backwards, Placing::leftwards, Placing::upwards};

std::int64_t cells_in(Size size) { return std::int64_t{size.rows} * size.cols; }

std::int64_t lines_of_lists_in(const Instance& one_case) { return bulk_of(one_case) - one_case.grid->cell_count(); }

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

std::string_view in_words(Extent extent) {
  if (extent == Extent::any) return "";
  return extent == Extent::least ? "; counts and numbers are at their least" : "; counts and numbers are at their most";
}

}  // namespace

Probes::Probes(Domain domain, const std::vector<Family>& families, std::uint64_t seed) : domain_(domain), seed_(seed) {
  for (const Family& family : families) {
    if (draws_for(family, domain.problem)) families_.push_back(&family);
  }
  add_small_edge_cases();
  full_size_ = essential_designs();
  for (Design& design : other_full_size_designs()) full_size_.push_back(std::move(design));
}

Probes Probes::only_random() const {
  Probes probes = *this;
  probes.small_edge_cases_.clear();
  probes.full_size_.clear();
  return probes;
}

Instance Probes::at(std::int64_t index) const {
  if (index < std::ssize(small_edge_cases_)) return small_edge_cases_[index].instance;
  const std::int64_t random_index = index - std::ssize(small_edge_cases_);
  const auto [turn, offset] = std::div(random_index - kProbesBeforeFullSize, kFullSizeEvery);
  if (offset == 0 && turn >= 0 && turn < std::ssize(full_size_)) {
    const std::optional<AcceptedProbe> largest = largest_accepted(full_size_[turn], kPlainDraws);
    return largest ? largest->probe.instance : made(full_size_[turn]).instance;
  }

  Random random(Random(seed_).bits() + index);
  const double doublings = std::min(static_cast<double>(random_index) / kProbesPerDoubling, 20.0);
  const int largest = static_cast<int>(
      std::min(std::max(domain_.smallest_side() + 1, 4) * std::exp2(doublings), 1.0 * domain_.largest_side));
  // Most faults show on small grids, which are cheap, but overflows need the very largest.
  const bool is_extreme = random.below(6) == 0;
  const auto extreme_side = [&] { return random.below(8) == 0 ? 1 : largest; };
  const Size size = is_extreme ? allowed({extreme_side(), extreme_side()})
                               : random_size(traits_of(domain_.problem).exponential ? 4 : 2, largest, random);
  Design design = random_design(size, random);
  if (is_extreme && random.below(4) == 0) design.use(pattern_named("open"));
  // Where a way is promised, most patterns are of use only with one dug.
  design.refusals = random.below(5) == 0 ? 1 : 0;
  return made(design).instance;
}

void Probes::add_small_edge_cases() {
  std::vector<Size> sizes{{1, 1}, {2, 2}, {3, 3}, {4, 4}};
  if (!traits_of(domain_.problem).square)
    sizes = {{1, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {2, 3}, {3, 2}, {3, 3}, {5, 3}};
  std::set<std::uint64_t> hashes;
  std::int64_t lines = 0;
  const auto add = [&](std::string_view pattern, Size size, Placing ends, Extent extent) {
    const Size smallest = domain_.smallest();
    Design design = design_of(pattern, {size.rows + smallest.rows - 1, size.cols + smallest.cols - 1}, ends);
    // All of them are kept in memory, so only the first few can have the longest lists.
    design.extent = lines > kLinesInFile ? Extent::least : extent;
    NamedProbe probe = made(design);
    lines += lines_of_lists_in(probe.instance);
    probe.name = fmt::format("{}x{}-{}", design.size.rows, design.size.cols, pattern);
    if (hashes.insert(hash_of(probe.instance)).second) small_edge_cases_.push_back(std::move(probe));
  };
  // Costs are no count or number of the problem's file, and the plainest cases have none.
  const Extent most = traits_of(domain_.problem).has_values ? Extent::least : Extent::most;
  for (const Size size : sizes) {
    for (const char* pattern : {"open", "solid", "bar-across", "bar-down", "snake", "pillars", "diagonal"}) {
      add(pattern, size, Placing::corners, Extent::least);
      add(pattern, size, Placing::backwards, most);
    }
  }
  // No other way from the top left has to go up, and few ways on small random grids do.
  add("upright-snake", {sizes.back().cols, sizes.back().rows}, Placing::corners, Extent::least);
  for (const char* pattern : {"checkerboard", "frame"}) add(pattern, {3, 3}, Placing::corners, most);
  for (const Placing ends : {Placing::leftwards, Placing::upwards, Placing::neighbours, Placing::same_cell})
    add("open", sizes.back(), ends, Extent::least);
}

std::vector<Design> Probes::essential_designs() const {
  const Size full = domain_.largest();
  std::vector<Design> designs;
  for (const Extent extent : {Extent::least, Extent::most}) {
    for (const char* pattern : {"snake", "open"}) designs.emplace_back(design_of(pattern, full)).extent = extent;
  }
  designs.push_back(design_of("diagonal", full));
  if (!traits_of(domain_.problem).square) {
    designs.push_back(design_of("open", {1, full.cols}));
    designs.push_back(design_of("open", {full.rows, 1}, Placing::backwards));
  }
  constexpr std::array kEnds{Placing::corners, Placing::farthest, Placing::joined, Placing::upwards, Placing::farthest};
  for (std::size_t place = 0; place < families_.size(); ++place)
    designs.push_back({.family = families_[place], .size = full, .ends = kEnds.at(place % kEnds.size())});
  constexpr std::size_t kInputsOfGenerator = 3;
  if (definition_of(domain_.problem).generator) designs.resize(designs.size() + kInputsOfGenerator, {.size = full});

  Random random(seed_);
  if (domain_.cases.most > 1) {
    const auto add_file = [&](Size first, std::int64_t count, const auto& later_size) {
      Design& file = designs.emplace_back(design_of("scattered", first, Placing::farthest));
      while (std::ssize(file.later_sizes) + 1 < std::min<std::int64_t>(count, domain_.cases.most))
        file.later_sizes.push_back(later_size());
    };
    const auto small = [&] { return random_size(1, domain_.smallest_side() + 4, random); };
    const bool is_exponential = traits_of(domain_.problem).exponential;
    add_file(small(), kCellsInFile / cells_in(domain_.smallest()), small);
    add_file(full, 5, small);
    add_file(small(), 2, [&] { return full; });
    add_file(full, std::max<std::int64_t>(is_exponential ? 0 : kCellsInFile / cells_in(full), 2), [&] { return full; });
    const Size least = smallest_with_room();
    add_file(least, kCellsInFile / cells_in(least), [&] { return least; });
  }
  for (Design& design : designs) design.seed = random.bits();
  return designs;
}

std::vector<Design> Probes::other_full_size_designs() const {
  const Size full = domain_.largest();
  // A start with no goal is mostly asked about the edge, and a corner is there already.
  const InputFormat& input = input_format_of(domain_.problem);
  const bool has_only_start = input.shows_start() && !input.shows_goal();
  std::vector<Design> designs;
  for (const Pattern& pattern : patterns()) {
    // These two are about the way from their middle.
    const bool is_centred = has_only_start || pattern.name == "rings" || pattern.name == "tree";
    const Placing ends =
        is_centred ? Placing::from_centre : kBetweenCorners.at(designs.size() % kBetweenCorners.size());
    designs.push_back(design_of(pattern.name, full, pattern.name == "zigzag" ? Placing::farthest : ends));
  }
  // Few walls; as many as just leave long ways, by straight and by diagonal moves; and few free cells.
  for (const auto& [density, size, ends] : {std::tuple(0.02, full, Placing::anywhere),
                                            {0.39, {full.rows, full.cols * 2 / 3}, Placing::farthest},
                                            {0.58, {full.rows * 2 / 3, full.cols}, Placing::anywhere},
                                            {0.9, {full.rows - 1, full.cols - 1}, Placing::to_corner}}) {
    designs.emplace_back(design_of("scattered", size, ends)).density = density;
  }
  Random random(~seed_);
  for (Design& design : designs) design.seed = random.bits();
  return designs;
}

Size Probes::allowed(Size size) const {
  if (traits_of(domain_.problem).square) size.cols = size.rows;
  return domain_.nearest(size);
}

/// Marks and pinned ends may need more than the least sides.
Size Probes::smallest_with_room() const {
  for (int side = domain_.smallest_side(); side < domain_.largest_side; ++side) {
    for (const Size size : {allowed({side, side}), allowed({side, side + 1})}) {
      if (!size_objection(domain_.problem, size.rows, size.cols)) return size;
    }
  }
  return domain_.largest();
}

Design Probes::design_of(std::string_view pattern, Size size, Placing ends) const {
  return {.pattern = &pattern_named(pattern), .size = allowed(size), .ends = ends, .seed = seed_};
}

Size Probes::random_size(int least, int most, Random& random) const {
  const Size low = domain_.nearest({std::min(least, most), std::min(least, most)});
  const Size high = domain_.nearest({most, most});
  const auto between = [&](int first, int last) {
    return std::min(last, static_cast<int>(first * std::pow((last + 1.0) / first, random.fraction())));
  };
  return allowed({between(low.rows, high.rows), between(low.cols, high.cols)});
}

Design Probes::random_case(Size size, Random& random) const {
  Design design = design_of("scattered", size, random_placing(random));
  design.seed = random.bits();
  if (random.below(5) == 0) design.extent = random.chance(0.5) ? Extent::least : Extent::most;
  design.density = std::round(random.fraction() * (random.chance(0.75) ? 50 : 100)) / 100;
  const double choice = random.fraction();
  if (choice < 0.1) {
    design.use(random_pattern(random));
  } else if (choice < 0.3) {
    constexpr std::array kIrregular{"tiles", "blocks", "flawed"};
    design.use(pattern_named(kIrregular.at(random.below(kIrregular.size()))));
  } else if (choice < 0.7 && !size_objection(domain_.problem, size.rows, size.cols)) {
    design.pattern = nullptr;
    design.family = families_[random.below(static_cast<int>(families_.size()))];
    if (design.density > 0.5 || random.chance(0.4)) design.density.reset();
  }
  return design;
}

Design Probes::random_design(Size size, Random& random) const {
  if (definition_of(domain_.problem).generator && random.below(3) == 0) return {.size = size, .seed = random.bits()};
  Design design = random_case(size, random);
  if (domain_.cases.most == 1 || random.chance(0.4)) return design;
  const std::int64_t usual = traits_of(domain_.problem).exponential ? 4 : 12;
  const std::int64_t most = std::min({usual, std::int64_t{domain_.cases.most}, kCellsInFile / cells_in(size) + 2});
  // What a case leaves behind may harm only a case of its own size, or only a smaller or a larger one.
  for (int later = random.below(static_cast<int>(most) - 1); later >= 0; --later) {
    const int side = std::max(size.rows, size.cols);
    design.later_sizes.push_back(random.chance(0.3) ? size : random_size(side / 4, side + 1, random));
  }
  return design;
}

NamedProbe Probes::first_case(Design design) const {
  const Problem problem = domain_.problem;
  const Traits& traits = traits_of(problem);
  Random seeds(design.seed + std::max(design.refusals - 1, 0));
  const Size size = design.size;
  if (design.is_of_generator()) {
    const std::uint64_t seed = (seeds.bits() >> 33) + design.refusals;  // It fits any program's `int`.
    const int side = std::max(size.rows, size.cols);
    Instance printed = definition_of(problem).generator(problem, seed, side);
    if (domain_.cases.most == 1) printed.later_cases.clear();
    return {std::move(printed), "generator",
            fmt::format("what the generator prints for the seed {} and the size {}", seed, side)};
  }

  // Each part has its own stream, so that a change to one leaves the others as they were.
  Random for_walls(seeds.bits());
  Random for_ends(seeds.bits());
  Random for_rest(seeds.bits());
  if (design.refusals > 1) {
    design.ends = random_placing(for_ends);
    design.extent = Extent::any;
  }
  const Family* family = design.family;
  constexpr double kUsualDensity = 0.3;
  Sketch sketch{
      family != nullptr
          ? *make_generator({*family}, problem, family->name, size, design.density).first_draw(for_walls.bits()).grid
          : patterned(problem, size, *design.pattern, design.density.value_or(kUsualDensity), for_walls)};
  if (traits.ends == Ends::anywhere || traits.ends == Ends::sources)
    std::tie(sketch.start, sketch.goal) = place_ends(design.ends, sketch.grid, for_ends);
  if (traits.ends == Ends::sources && design.extent == Extent::any) add_random_sources(sketch, for_ends);
  if (design.refusals > 0) {
    const Instance placed = domain_.instance_of(sketch);
    dig_way(sketch.grid, traits.ring, placed.start, placed.goal);
  }
  const double chance_of_costs = design.extent == Extent::most ? 1 : sketch.grid.has_values() ? 0.3 : 0.8;
  if (traits.has_values && design.extent != Extent::least && for_rest.chance(chance_of_costs))
    give_random_values(sketch.grid, for_rest);

  NamedProbe probe{domain_.dressed_instance_of(std::move(sketch), for_rest, design.extent),
                   family != nullptr ? family->name : std::string(design.pattern->name),
                   fmt::format("a {}x{} grid ", size.rows, size.cols)};
  probe.description +=
      family != nullptr ? "of the family " + family->name : fmt::format("with {}", design.pattern->description);
  if (traits.ends == Ends::anywhere && !traits.start_at && !traits.goal_at)
    probe.description += fmt::format(", {}", in_words(design.ends));
  if (design.refusals > 0) probe.description += ", but with a way between the ends";
  if (!traits.has_values && (probe.instance.grid->has_values() || probe.instance.parameters != Parameters{}))
    probe.description += in_words(design.extent);
  return probe;
}

bool Probes::is_taken_alone(const Instance& one_case) const {
  return domain_.contains(file_of(std::vector(domain_.cases.least, one_case)));
}

/// One case that is refused would cost the whole file. To ask the domain may take a run of the validator, though.
Instance Probes::later_case(Size size, bool is_checked, bool is_lean, Random& random) const {
  constexpr int kMostDraws = 8;
  for (int draw = 0;; ++draw) {
    Design design = random_case(draw < kMostDraws / 2 ? size : allowed({size.rows + 1, size.cols + 1}), random);
    design.refusals = draw % 2;
    if (is_lean) design.extent = Extent::least;
    Instance instance = first_case(design).instance;
    if (draw == kMostDraws || (is_checked ? is_taken_alone(instance) : fits_case_format(instance))) return instance;
  }
}

NamedProbe Probes::made(const Design& design) const {
  NamedProbe probe = first_case(design);
  if (design.is_of_generator()) return probe;
  std::vector<Size> sizes = design.later_sizes;
  if (!sizes.empty()) probe.name = "several";
  while (std::ssize(sizes) + 1 < domain_.cases.least) sizes.push_back(allowed({2, 2}));
  if (sizes.empty()) return probe;

  Random random(~design.seed + design.refusals);
  std::vector<Instance> cases{std::move(probe.instance)};
  std::int64_t lines = lines_of_lists_in(cases.front());
  bool is_checked = design.refusals > 0;
  bool is_lean = false;
  std::size_t first_to_repeat = 1;
  for (const Size size : sizes) {
    if (lines > 2 * kLinesInFile && std::ssize(cases) >= std::max(domain_.cases.least, 2)) break;
    if (lines > kLinesInFile && !std::exchange(is_lean, true)) first_to_repeat = cases.size();
    // After a case that is refused, no care for the others can save the file.
    is_checked = is_checked && is_taken_alone(cases.back());
    cases.push_back(cases.size() - first_to_repeat < kMostDifferentCases - 1
                        ? later_case(size, is_checked, is_lean, random)
                        : cases[first_to_repeat + random.below(kMostDifferentCases - 1)]);
    lines += lines_of_lists_in(cases.back());
  }
  probe.description = fmt::format("{} cases, of which the first is {}", cases.size(), probe.description);
  probe.instance = file_of(std::move(cases));
  return probe;
}

std::optional<AcceptedProbe> Probes::accepted(Design design, int draws) const {
  for (; draws > 0 && !interrupted(); --draws, ++design.refusals) {
    NamedProbe probe = made(design);
    if (is_within_sizes(probe.instance, domain_) && domain_.contains(probe.instance))
      return AcceptedProbe{std::move(probe), std::move(design)};
  }
  return std::nullopt;
}

/// This spares the runs of a validator that refuses a design for its walls.
bool Probes::may_be_too_large(const Design& design) const {
  if (design.is_of_generator()) return true;
  if (definition_of(domain_.problem).packaging.validator.empty()) return false;
  return !design.later_sizes.empty() || !accepted(design_of("open", design.size), 1);
}

/// Bisects a scale on which the sides grow first, in a file of a few cases, and then the number of cases.
std::optional<AcceptedProbe> Probes::largest_accepted(const Design& design, int draws) const {
  constexpr int kFewLaterCases = 4;
  std::optional<AcceptedProbe> largest = accepted(design, draws);
  if (largest || !may_be_too_large(design)) return largest;
  int longest = std::max(design.size.rows, design.size.cols);
  for (const Size size : design.later_sizes) longest = std::max({longest, size.rows, size.cols});
  const auto later = static_cast<int>(design.later_sizes.size());
  const int few = std::min(later, kFewLaterCases);

  int low = domain_.smallest_side() - 1;
  int high = longest + later - few;
  while (high - low > 1) {
    const int step = (low + high) / 2;
    const auto cut = [&](Size size) { return allowed({std::min(size.rows, step), std::min(size.cols, step)}); };
    Design smaller = design;
    smaller.size = cut(design.size);
    smaller.later_sizes.resize(few + std::max(step - longest, 0));
    for (Size& size : smaller.later_sizes) size = cut(size);
    std::optional<AcceptedProbe> found = accepted(std::move(smaller), kPlainDraws);
    (found ? low : high) = step;
    if (found) largest = std::move(found);
  }
  if (largest) largest->probe.description += "; the problem refuses a larger one";
  return largest;
}

}  // namespace gridbench
