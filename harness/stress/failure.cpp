#include "harness/stress/failure.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/stress/shrinker.hpp"

namespace gridbench {

Failure failure_in(const JudgedCase& judged, const Solvers& solvers, std::size_t place) {
  const SavedCase saved = judged.saved(solvers, place);
  // If the built-in `auto` is the one that is wrong, only the other solvers can show it.
  const bool needs_others = !traits_of(saved.instance.problem).witnesses.empty() && !solvers[place].is_external();
  return {needs_others ? solvers : Solvers{solvers[place]}, needs_others ? place : 0, judged.verdict(place).fault,
          saved, saved};
}

void shrink_failure(Failure& failure, Domain domain, Referee& referee, int threads, double seconds) {
  const std::int64_t start_ns = now_ns();
  SavedCase& smallest = failure.smallest;
  domain.solvable_only = rules_of(domain.problem).is_solvable(smallest.instance);

  const auto first_failing = [&](const std::vector<Instance>& candidates) -> std::optional<std::size_t> {
    std::vector<std::optional<SavedCase>> saved_cases(candidates.size());
    tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t index) {
      stopping_others_on_failure([&] {
        if (!domain.contains(candidates[index])) return;
        const JudgedCase judged = referee.judged(candidates[index], failure.solvers, smallest.instance_id);
        const Verdict& verdict = judged.verdict(failure.place);
        if (verdict.status == smallest.status && verdict.fault == failure.fault) {
          saved_cases[index] = judged.saved(failure.solvers, failure.place);
        }
      });
    });
    const auto first = std::ranges::find_if(saved_cases, [](const auto& saved) { return saved.has_value(); });
    if (first == saved_cases.end()) return std::nullopt;
    smallest = std::move(**first);
    const Grid& grid = *smallest.instance.grid;
    show_status(fmt::format("{} fails; shrunk to {}x{}", smallest.solver, grid.rows(), grid.cols()));
    return first - saved_cases.begin();
  };
  const auto time_is_up = [&] { return interrupted() || seconds_since(start_ns) >= seconds; };
  shrink(smallest.instance, domain, {first_failing, static_cast<std::size_t>(threads), time_is_up});
  failure.shrinking_was_cut_short = time_is_up();
  show_status("");
}

}  // namespace gridbench
