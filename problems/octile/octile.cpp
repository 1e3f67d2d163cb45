// `octile`: any cheapest path with diagonal moves, by the rules of the Moving AI benchmarks.
#include <fmt/core.h>

#include <cmath>

#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/octile/cost.hpp"
#include "problems/octile/verifier.hpp"
#include "problems/shortest/keypad_answers.hpp"
#include "problems/terrain/move_options.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kOctileChecker =
#include "octile/check.py.inc"
    ;

std::string octile_cost_in_words(OctileCost cost) {
  return fmt::format("{:.8f} ({} straight and {} diagonal moves)", cost.value(), cost.straight, cost.diagonal);
}

ReadAnswer read_octile_answer(const Instance& /*instance*/, std::string_view text) {
  return read_keypad_answer(text, [](const Answer& path, double stated) {
    const double cost = OctileCost::of(path.moves).value();
    return std::abs(stated - cost) <= kPrintedCostTolerance * cost ? "" : misstated_cost_in_words(stated, path, cost);
  });
}

class OctileRules final : public KeypadRules {
 public:
  std::optional<Answer> verified_answer(const Instance& instance) const override {
    return verified_octile_path(instance);
  }

  bool counts_as(const Instance& /*instance*/, const Answer& answer, const Answer& other,
                 bool /*any_shortest*/) const override {
    return answer.length == other.length &&
           (answer.length == Answer::kNoWay || OctileCost::of(answer.moves) == OctileCost::of(other.moves));
  }

  std::optional<double> cost(const Instance& /*instance*/, const Answer& answer) const override {
    return answer.length == Answer::kNoWay ? Answer::kNoWay : OctileCost::of(answer.moves).value();
  }

 private:
  std::string hint_on(const Instance& instance, const Answer& answer, Fault fault) const override {
    return fault == Fault::invalid ? other_options_for_path(instance, answer.moves) : "";
  }

  std::optional<Objection> shortfall(const Instance& /*instance*/, const Claim& claim,
                                     const Answer& best) const override {
    const OctileCost given = OctileCost::of(claim.answer.moves);
    const OctileCost least = OctileCost::of(best.moves);
    if (!claim.exact || given <= least) return std::nullopt;
    return Objection{Fault::not_shortest, fmt::format("its path costs {}, but {} is enough",
                                                      octile_cost_in_words(given), octile_cost_in_words(least))};
  }
};

}  // namespace

ProblemDefinition define_octile() {
  return {.traits = {.name = "octile",
                     .summary = "Any cheapest path with diagonal moves, which cut no corner. Up to 2^28 cells.",
                     .ends = Ends::anywhere,
                     .contest_sides = {1, 512},
                     .benchmark_pools = {{32, 2048}, {512, 32}},
                     .cost_is_length = false,
                     .has_one_answer = false,
                     .takes_queries = true,
                     .has_moving_ai_rules = true},
          .answers = {write_keypad_answer, read_octile_answer, split_keypad_answers},
          .illustrate = illustrate_keypad_path,
          .input = digit_format("{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}"),
          .rules = std::make_unique<OctileRules>(),
          .packaging = {.checker_script = kOctileChecker}};
}

}  // namespace gridbench
