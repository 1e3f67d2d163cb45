#include "harness/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generators/generator.hpp"
#include "problems/errors.hpp"
#include "problems/text.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

template <class Entry>
void add(std::string_view kind, const Entry& entry, std::vector<Entry>& entries) {
  const auto refuse = [&](std::string_view cause) {
    return BadInput(fmt::format("the {} {} cannot be added: {}", kind, in_quotes(entry.name), cause));
  };
  const auto is_reserved = [](unsigned char byte) {
    return byte <= ' ' || std::string_view(",;:=#\"").find(byte) != std::string_view::npos;
  };
  if (entry.name.empty() || std::ranges::any_of(entry.name, is_reserved)) {
    throw refuse("a name is one word, with none of , ; : = # \"");
  }
  if (entry.problems.empty() || !entry.prepare) throw refuse("it needs `problems` and `prepare`");
  for (const Entry& other : entries) {
    const bool share_a_problem = std::ranges::find_first_of(entry.problems, other.problems) != entry.problems.end();
    if (share_a_problem && same_ignoring_case(entry.name, other.name)) throw refuse("that name is taken");
  }
  entries.push_back(entry);
}

}  // namespace

Catalog::Catalog(const Extensions& extensions) : solvers(built_in_solvers()), families(built_in_families()) {
  for (const Solver& solver : extensions.solvers) add("solver", solver, solvers);
  for (const Family& family : extensions.families) add("family", family, families);
}

}  // namespace gridbench
