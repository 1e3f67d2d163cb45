// `gridbench list`: the problems, solvers and families, with what each supports.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/files.hpp"
#include "base/text.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/source/suite.hpp"
#include "problems/definition.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

std::string entry(std::string_view name, std::string_view text) { return fmt::format("  {:<15} {}\n", name, text); }

std::string names_of(const std::vector<Problem>& problems) {
  std::string names;
  for (const Problem problem : problems) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(problem));
  return names;
}

std::string options_of(const std::vector<Option>& options) {
  std::string lines;
  for (const Option& option : options)
    lines += entry("", fmt::format(":{}={}  {}", option.name, option.default_value, option.help));
  return lines;
}

/// For any of the problems.
std::vector<Option> options_of_every_family() {
  std::vector<Option> all;
  for (const Problem problem : built_in_problems()) {
    for (const Option& option : common_family_options(problem)) {
      if (std::ranges::count(all, option.name, &Option::name) == 0) all.push_back(option);
    }
  }
  return all;
}

std::string range_of(const Solver& solver) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(solver.max_cells)));
  int largest_side = 0;
  for (const Problem problem : solver.problems) largest_side = std::max(largest_side, traits_of(problem).sides.largest);
  if (largest_side < Grid::kMaxCells) return fmt::format("up to {0}x{0}", std::min(side, largest_side));
  return solver.max_cells >= Grid::kMaxCells ? "any size"
                                             : fmt::format("up to {0} cells ({1}x{1})", solver.max_cells, side);
}

ExitCode list_command(const Catalog& catalog) {
  std::string text = "Problems\n";
  for (const Problem problem : built_in_problems()) {
    text += entry(name_of(problem), traits_of(problem).summary) + options_of(definition_of(problem).options);
  }

  text += "\nSolvers\n";
  for (const Solver& solver : catalog.solvers) {
    text +=
        entry(solver.name, fmt::format("{}; {}; {}{}", names_of(solver.problems), solver.exact ? "exact" : "inexact",
                                       range_of(solver), solver.parallel ? "; can use several threads" : ""));
    if (!solver.summary.empty()) text += entry("", solver.summary);
    text += options_of(solver.options);
  }

  text += "\nFamilies\n";
  for (const Family& family : catalog.families) {
    text += entry(family.name, names_of(family.problems));
    if (!family.summary.empty()) text += entry("", family.summary);
    if (!family.density_meaning.empty())
      text += entry("", fmt::format("Density (default {}): {}", family.default_density, family.density_meaning));
    text += options_of(family.options);
  }
  text += entry("(every family)", trimmed(options_of(options_of_every_family()), " \n"));

  text += "\nSuites\n";
  for (const BundledSuite& suite : bundled_suites())
    text += entry(suite.name, trimmed(split_at_first(suite.text, '\n').first, "# "));

  text += fmt::format("\nVector targets\n  {}; in use: {}\n", fmt::join(available_vector_targets(), ", "),
                      current_vector_target());
  print_to_standard_output(text);
  return ExitCode::done;
}

}  // namespace

Command declare_list(const Invocation& invocation) {
  Command command("list", "List the problems, solvers, families and suites", R"(Examples:
  gridbench list)");
  add_vector_target(command);
  command.action = [&] { return list_command(invocation.catalog); };
  return command;
}

}  // namespace gridbench
