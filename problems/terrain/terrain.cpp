// `terrain`: any cheapest path over cells that have costs.
#include "problems/terrain/terrain.hpp"
#include "problems/cases/input_format.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "problems/shortest/keypad_answers.hpp"
#include "problems/terrain/move_options.hpp"
#include "problems/terrain/verifier.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kTerrainChecker =
#include "terrain/check.py.inc"
    ;

ReadAnswer read_terrain_answer(const Instance& instance, std::string_view text) {
  return read_keypad_answer(text, [&](const Answer& path, double stated) -> std::string {
    const MoveRules rules = move_rules(instance.problem);
    const double cost = cost_of_path(instance, rules, path.moves);
    if (is_printed_cost(stated, cost, *instance.grid, rules)) return {};
    return misstated_cost_in_words(stated, path, cost) + other_options_for_path(instance, path.moves, stated);
  });
}

class TerrainRules final : public KeypadRules, public CostedMoves {
 public:
  using CostedMoves::CostedMoves;

  std::optional<std::string> refusal(const Instance& instance) const override { return cost_refusal(*instance.grid); }

  bool is_solvable(const Instance& instance) const override {
    return PathRules::is_solvable(instance) || (allowed.cut == 2 && !verified_answer(instance)->is_no_way());
  }

  std::optional<Answer> verified_answer(const Instance& instance) const override {
    check_costs(*instance.grid);
    return verified_cheapest_path(instance, allowed);
  }

  bool counts_as(const Instance& instance, const Answer& answer, const Answer& other,
                 bool /*any_shortest*/) const override {
    return CostComparison(*instance.grid, allowed).matches(*cost(instance, answer), *cost(instance, other));
  }

  std::optional<double> cost(const Instance& instance, const Answer& answer) const override {
    return answer.length == Answer::kNoWay ? Answer::kNoWay : cost_of_path(instance, allowed, answer.moves);
  }

  double magnitude(const Instance& instance, const Answer& answer) const override { return *cost(instance, answer); }

 private:
  std::optional<Objection> shortfall(const Instance& instance, const Claim& claim, const Answer& best) const override {
    if (!claim.exact || counts_as(instance, claim.answer, best, true)) return std::nullopt;
    return Objection{Fault::not_shortest,
                     fmt::format("its path costs {}, but {} is enough", cost_text(*cost(instance, claim.answer)),
                                 cost_text(*cost(instance, best)))};
  }

  std::string hint_on(const Instance& instance, const Answer& answer, Fault /*fault*/) const override {
    return other_options_for_path(instance, answer.moves);
  }
};

ProblemDefinition terrain_with(const MoveRules& allowed) {
  const std::string name = name_with_options("terrain", allowed);
  auto rules = std::make_unique<TerrainRules>(allowed, name);
  const Packaging packaging{.checker_script = rules->checker_script};
  return {.traits = {.name = name,
                     .summary = "Any cheapest path, where each cell has a cost. Up to 2^28 cells.",
                     .ends = Ends::anywhere,
                     .has_values = true,
                     .contest_sides = {1, 512},
                     .benchmark_pools = {{32, 1024}, {500, 8}},
                     .cost_is_length = false,
                     .has_one_answer = false,
                     .takes_queries = true},
          .answers = {write_keypad_answer, read_terrain_answer, split_keypad_answers},
          .illustrate = illustrate_keypad_path,
          .input = cost_format("{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}"),
          .rules = std::move(rules),
          .packaging = packaging,
          .options = move_options(),
          .with_options = [](const Options& options) { return terrain_with(move_rules_from(options, "terrain")); }};
}

}  // namespace

ProblemDefinition define_terrain() { return terrain_with({}); }

CostedMoves::CostedMoves(const MoveRules& rules, const std::string& name)
    : allowed(rules), checker_script(kTerrainChecker) {
  constexpr std::string_view kSetting = "PROBLEM = \"terrain\"";
  checker_script.replace(checker_script.find(kSetting), kSetting.size(), fmt::format("PROBLEM = \"{}\"", name));
}

std::optional<std::string> cost_refusal(const Grid& grid) {
  if (grid.value_bounds().least >= kLeastCost && grid.value_bounds().greatest <= kGreatestCost) return std::nullopt;
  const std::string limits =
      fmt::format("a cost must be from {} to {}, and infinity is a wall", kLeastCost, kGreatestCost);
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      const double cost = grid.value(cell);
      if (!grid.is_free(cell) || (cost >= kLeastCost && cost <= kGreatestCost)) continue;
      return fmt::format("the cost at row {}, column {} is {}; {}", cell.row, cell.col, cost, limits);
    }
  }
  return "the grid's value_bounds() take in a cost that it no longer has; " + limits;
}

MoveRules move_rules(Problem problem) {
  if (problem == Problem::route || problem == Problem::distance) return {};
  if (problem == Problem::octile) return {.moves = 8};
  if (const auto* costed = dynamic_cast<const CostedMoves*>(&rules_of(problem))) return costed->allowed;
  throw BadInput(fmt::format("the moves of {} have no costs", problem.name()));
}

}  // namespace gridbench
