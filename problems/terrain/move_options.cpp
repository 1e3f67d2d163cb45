#include "problems/terrain/move_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/moves.hpp"
#include "problems/terrain/verifier.hpp"

namespace gridbench {
namespace {

using Charge = MoveRules::Charge;
constexpr std::array<std::string_view, 3> kChargeNames{"entered", "mean", "square"};

/// All others that tools are known to follow, those that differ in the fewest options first.
std::vector<MoveRules> rules_other_than(const MoveRules& own) {
  std::vector<MoveRules> others{{}, {.charge = Charge::mean}};
  for (const double diagonal : {own.diagonal, std::numbers::sqrt2, 1.0, 1.4, 1.5, 2.0}) {
    for (const int cut : {0, 1, 2}) {
      for (const Charge charge : {Charge::entered, Charge::mean, Charge::square}) {
        const MoveRules rules{8, diagonal, cut, charge};
        if ((charge != Charge::square || cut == 0) && std::ranges::count(others, rules) == 0) others.push_back(rules);
      }
    }
  }
  std::erase(others, own);
  std::ranges::stable_sort(others, {}, [&](const MoveRules& rules) {
    return int{rules.moves != own.moves} + int{rules.diagonal != own.diagonal} + int{rules.cut != own.cut} +
           int{rules.charge != own.charge};
  });
  return others;
}

bool leads_to_goal(const Instance& instance, const MoveRules& rules, std::string_view digits) {
  if (!instance.grid->is_free(instance.start)) return false;
  Cell at = instance.start;
  for (const char digit : digits) {
    const Move* move = move_lettered(kKeypadMoves, digit);
    if (move == nullptr || !rules.allows(*instance.grid, at, move->from(at))) return false;
    at = move->from(at);
  }
  return at == instance.goal;
}

}  // namespace

std::vector<Option> move_options() {
  return {{"moves", "4", "4 or 8: the neighbours that a move can reach"},
          {"diagonal", "sqrt2", "the length of a diagonal move, from 1 to 2"},
          {"cut", "0", "how many of the two cells beside a diagonal move may be walls"},
          {"charge", "entered", "whose cost a move pays: entered, mean (of both cells) or square (of all four)"}};
}

MoveRules move_rules_from(const Options& options, std::string_view problem) {
  MoveRules rules;
  rules.moves = options.choice("moves", {"4", "8"}) == 0 ? 4 : 8;
  const std::string& diagonal = options.text("diagonal");
  if (!same_ignoring_case(diagonal, "sqrt2") && diagonal != "√2") rules.diagonal = options.number("diagonal", 1, 2);
  rules.cut = static_cast<int>(options.integer("cut", 0, 2));
  rules.charge = static_cast<Charge>(options.choice("charge", {kChargeNames[0], kChargeNames[1], kChargeNames[2]}));
  if (rules.charge == Charge::square && rules.cut > 0) {
    throw BadInput(fmt::format("{}: charge=square needs cut=0, since a wall has no cost to add to the mean", problem));
  }
  return rules;
}

std::string name_with_options(std::string_view problem, const MoveRules& rules) {
  const MoveRules usual;
  std::string name(problem);
  if (rules.moves != usual.moves) name += fmt::format(":moves={}", rules.moves);
  if (rules.cut != usual.cut) name += fmt::format(":cut={}", rules.cut);
  if (rules.diagonal != usual.diagonal) name += fmt::format(":diagonal={}", rules.diagonal);
  if (rules.charge != usual.charge) name += fmt::format(":charge={}", kChargeNames[static_cast<int>(rules.charge)]);
  return name;
}

std::string other_options_for_path(const Instance& instance, const std::string& digits,
                                   std::optional<double> stated_cost) {
  const MoveRules own = move_rules(instance.problem);
  std::string allowing;
  // A path that was the cheapest under some options rules out most others, without a search for each.
  std::vector<std::string> rivals;
  for (const MoveRules& rules : rules_other_than(own)) {
    if (!leads_to_goal(instance, rules, digits)) continue;
    const std::string name = name_with_options("terrain", rules);
    if (allowing.empty() && !leads_to_goal(instance, own, digits)) allowing = "; its moves are allowed in " + name;
    const double cost = cost_of_path(instance, rules, digits);
    if (stated_cost && !is_printed_cost(*stated_cost, cost, *instance.grid, rules)) continue;
    CostComparison comparison(*instance.grid, rules);
    const auto is_cheaper = [&](const std::string& rival) {
      const double rival_cost = cost_of_path(instance, rules, rival);
      return leads_to_goal(instance, rules, rival) && rival_cost < cost && !comparison.matches(cost, rival_cost);
    };
    if (std::ranges::any_of(rivals, is_cheaper)) continue;
    if (!is_cheaper(rivals.emplace_back(verified_cheapest_path(instance, rules).moves))) {
      return "; it is right for " + name;
    }
  }
  return allowing;
}

std::string other_options_for_field(const Instance& instance, const std::vector<double>& field, Cell wrong_cell) {
  const Grid& grid = *instance.grid;
  if (!grid.is_free(wrong_cell)) return {};
  const auto given_at = [&](Cell cell) { return field[std::int64_t{cell.row} * grid.cols() + cell.col]; };
  // In a right field a cell costs what its cheapest neighbour offers. That rules out most options without a search.
  const auto fits_neighbours = [&](const MoveRules& rules, Cell cell) {
    double offered = std::numeric_limits<double>::infinity();
    for (const Move& move : kKeypadMoves) {
      const Cell from = move.from(cell);
      if (rules.allows(grid, cell, from)) offered = std::min(offered, given_at(from) + rules.cost(grid, from, cell));
    }
    return given_at(cell) == 0 || given_at(cell) == offered ||
           std::abs(given_at(cell) - offered) <= 3 * kCostTolerance * std::min(given_at(cell), offered);
  };
  const auto fits_everywhere = [&](const MoveRules& rules) {
    for (Cell cell; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
        if (grid.is_free(cell) && !fits_neighbours(rules, cell)) return false;
      }
    }
    return true;
  };
  for (const MoveRules& rules : rules_other_than(move_rules(instance.problem))) {
    if (!fits_neighbours(rules, wrong_cell) || !fits_everywhere(rules)) continue;
    CostComparison comparison(grid, rules);
    const auto matches = [&](double given, double right) { return comparison.matches(given, right); };
    if (std::ranges::equal(field, verified_field(instance, rules), matches)) {
      return "; it is right for " + name_with_options("field", rules);
    }
  }
  return {};
}

}  // namespace gridbench
