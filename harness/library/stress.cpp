// Searches for an instance that a solver fails on, and shrinks it.
#include <fmt/core.h>

#include <algorithm>

#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "harness/library/calls.hpp"
#include "harness/resources.hpp"
#include "harness/source/suite.hpp"

namespace gridbench {

SearchResult stress_solvers(const StressRequest& request, const Catalog& catalog, std::vector<Instance> included) {
  constexpr double kUsualSeconds = 10;
  if (!request.resources.timeout_seconds) throw BadInput("stress needs a timeout, since a solver may never end");
  const double seconds = in_range("seconds", request.seconds.value_or(kUsualSeconds), kLeastSeconds, kMostSeconds);
  SearchSettings settings{.limits = limits_of(request.resources),
                          .threads = threads_of(request.resources),
                          .any_shortest = request.any_shortest,
                          .each_solver = request.each_solver,
                          .included = std::move(included)};
  if (request.count) settings.count = in_range<std::int64_t>("count", *request.count, 1, kMostInstances);
  if (request.seconds || !request.count) settings.seconds = seconds;
  Domain domain = domain_of(request.problem, request.max_size, request.keep_guarantees, request.solvable_only);
  domain.cases = cases_for(request.problem, request.solvers);
  const Solvers solvers = prepare_solvers(catalog.solvers, request.problem, request.solvers);
  for (const std::string& name : request.solvers.inexact) {
    if (std::ranges::none_of(solvers, [&](const PreparedSolver& solver) { return stands_for(name, solver.label); }))
      throw BadInput(fmt::format("--inexact {} names none of the solvers", in_quotes(name)));
  }

  stop_gently_on_signals();
  SearchResult result = find_failures(Probes(domain, catalog.families, request.seed), solvers, settings);
  for (Failure& failure : result.failures) {
    // Every step of shrinking a timeout costs a timeout.
    const bool is_timeout = failure.found.status == Status::timeout;
    shrink(failure, domain,
           {settings.limits, settings.any_shortest, settings.threads,
            is_timeout ? *request.resources.timeout_seconds : std::max(seconds / 2, 5.0)});
  }
  return result;
}

StressResult stress(const StressRequest& request, const Caller& caller) {
  StressResult result;
  call_as_library(caller, true, [&](const Catalog& catalog) {
    SearchResult found = stress_solvers(request, catalog);
    result = {{}, found.instances, found.unproven, std::move(found.by_solver)};
    for (const Failure& failure : found.failures) {
      const SavedCase& saved = failure.smallest;
      result.failures.push_back({saved.solver, saved.status, saved.reason, saved.instance, saved.expected, saved.actual,
                                 saved.standard_error});
    }
  });
  return result;
}

}  // namespace gridbench
