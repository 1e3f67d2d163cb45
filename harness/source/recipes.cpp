#include "harness/source/recipes.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/measure/single_solve.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench {

Size parse_size(Problem problem, std::string_view text) {
  std::string_view first = text;
  std::string_view second = text;
  for (const std::string_view times : {"x", "X", "×"}) {
    if (const std::size_t at = text.find(times); at != std::string_view::npos) {
      first = text.substr(0, at);
      second = text.substr(at + times.size());
    }
  }
  const auto rows = parse_number<std::int64_t>(trimmed(first));
  const auto cols = parse_number<std::int64_t>(trimmed(second));
  if (!rows || !cols)
    throw BadInput(fmt::format("a size is N or ROWSxCOLS, such as 50 or 20x80, not {}", in_quotes(text)));
  check_size(problem, *rows, *cols);
  return {static_cast<int>(*rows), static_cast<int>(*cols)};
}

Generator make_generator(const std::vector<Family>& families, Problem problem, std::string_view family, Size size,
                         std::optional<double> density) {
  const auto [name, params] = split_at_first(family, ':');
  const Family& chosen = family_named(families, problem, trimmed(name));
  return {chosen,
          Recipe{problem, chosen.name, size.rows, size.cols, density.value_or(chosen.default_density), 0,
                 std::string(params)},
          fastest_solver_of};
}

void check_takes_queries(Problem problem) {
  if (problem == Problem::own && !input_format_of(problem).is_bare())
    throw BadInput(fmt::format("{} takes no queries, since a map has no place for its values, lists or kinds of cell",
                               name_of(problem)));
  if (traits_of(problem).ends != Ends::none) return;
  throw BadInput(fmt::format("{} has no start and no goal, so it takes no queries", name_of(problem)));
}

void check_takes_queries(const Generator& generator) {
  check_takes_queries(generator.recipe(0).problem);
  if (generator.bounds_length())
    throw BadInput("queries have any length; for bounds on it, leave them out and ask for random ends");
}

RandomQueries::RandomQueries(Instance generated, std::uint64_t seed)
    : instance_(std::move(generated)), area_(*instance_.grid), stream_(Random(~seed).bits()) {
  if (area_.size() == 0) throw BadInput(fmt::format("the grid of seed {} has no free cell for a query", seed));
}

Instance RandomQueries::query(std::int64_t number) const {
  Random random(stream_ ^ Random(number).bits());
  const std::uint64_t cells = area_.size();
  const std::uint64_t start = random.bits() % cells;
  const std::uint64_t goal = cells == 1 ? start : (start + 1 + random.bits() % (cells - 1)) % cells;
  if (traits_of(instance_.problem).ends == Ends::sources) {
    return {.problem = instance_.problem, .grid = instance_.grid, .sources = {area_.cell(start)}};
  }
  return {instance_.problem, instance_.grid, area_.cell(start), area_.cell(goal)};
}

}  // namespace gridbench
