#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "generators/generator.hpp"
#include "problems/definition.hpp"

namespace gridbench {

namespace families {
#define GRIDBENCH_FAMILY(describe) Family describe();
#include "generators/list.inc"
#undef GRIDBENCH_FAMILY
}  // namespace families

const std::vector<Family>& built_in_families() {
  static const std::vector<Family> all{
#define GRIDBENCH_FAMILY(describe) families::describe(),
#include "generators/list.inc"
#undef GRIDBENCH_FAMILY
  };
  return all;
}

const Family& users_generator() {
  static const Family family{"generator", "What the problem's own generator prints", {Problem::route}, {}};
  return family;
}

bool draws_for(const Family& family, Problem problem) {
  return is_listed(traits_of(problem).families_of.value_or(problem), family.problems);
}

const Family& family_named(const std::vector<Family>& families, Problem problem, std::string_view name) {
  std::vector<std::string_view> others;
  if (definition_of(problem).generator) {
    if (same_ignoring_case(users_generator().name, name)) return users_generator();
    others.emplace_back(users_generator().name);
  }
  for (const Family& family : families) {
    if (!draws_for(family, problem)) continue;
    if (same_ignoring_case(family.name, name)) return family;
    others.emplace_back(family.name);
  }
  const bool exists = std::ranges::any_of(families, [&](auto& each) { return same_ignoring_case(each.name, name); });
  throw BadInput(fmt::format("unknown family {} for {}{}; its families are {}", in_quotes(name), name_of(problem),
                             exists ? ", since it is for another problem" : "", fmt::join(others, ", ")));
}

}  // namespace gridbench
