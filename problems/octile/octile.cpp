// `octile`: any cheapest path with diagonal moves, by the rules of the Moving AI benchmarks.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/octile/cost.hpp"
#include "problems/octile/verifier.hpp"
#include "problems/shortest/path_rules.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

/// How far, as a share of it, a printed cost may be from that of its moves.
constexpr double kPrintedCostTolerance = 1e-4;

constexpr std::string_view kOctileChecker =
#include "octile/check.py.inc"
    ;

std::string octile_cost_in_words(OctileCost cost) {
  return fmt::format("{:.8f} ({} straight and {} diagonal moves)", cost.value(), cost.straight, cost.diagonal);
}

std::string write_octile_answer(const Instance& /*instance*/, const Answer& answer) {
  if (answer.length == Answer::kNoWay) return "-1\n";
  return fmt::format("{:.8f}\n{}\n", OctileCost::of(answer.moves).value(), answer.moves);
}

ReadAnswer read_octile_answer(const Instance& /*instance*/, std::string_view text) {
  const std::string_view token = take_token(text);
  if (token == "-1") return with_nothing_after({Answer::no_way(), {}}, text);
  const auto stated = parse_number<double>(token);
  if (!stated || !std::isfinite(*stated) || *stated < 0) return unexpected_token("a cost or -1", token);
  const std::string_view digits = take_token(text);
  if (digits.empty() && *stated > 0) return unexpected_token("keypad digits after the cost", digits);

  ReadAnswer read{Answer::of_moves(std::string(digits)), {}};
  if (const double cost = OctileCost::of(digits).value(); std::abs(*stated - cost) > kPrintedCostTolerance * cost) {
    read.fault = fmt::format("it states the cost {:.10g}, but after move {}, its last, the path has cost {:.8f}",
                             *stated, digits.size(), cost);
  }
  return with_nothing_after(std::move(read), text);
}

/// A path is a number too, but has no point, sign or zero. Only a cost above zero has a path after it.
std::vector<std::string_view> split_octile_answers(const std::vector<Instance>& instances, std::string_view text) {
  return split_at_tokens(instances.size(), text, [](std::string_view so_far, std::string_view rest) {
    const std::string_view token = peek_token(rest);
    const bool path_is_due = parse_number<double>(trimmed(so_far, kWhiteSpace)) > 0;
    const bool may_be_path = token.find_first_of(".-") == std::string_view::npos && token != "0";
    return parse_number<double>(token) && !(path_is_due && may_be_path);
  });
}

Illustration illustrate_octile_path(const Instance& instance, const Answer* answer, std::size_t /*most_frames*/) {
  Illustration drawn = illustrate_trail(instance, answer, kKeypadMoves);
  if (answer != nullptr && !answer->is_no_way()) {
    drawn.answer_in_words =
        fmt::format("cost {:.8f} in {}", OctileCost::of(answer->moves).value(), drawn.answer_in_words);
  }
  return drawn;
}

class OctileRules final : public PathRules {
 public:
  OctileRules() : PathRules(kKeypadMoves) {}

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
  std::optional<Objection> shortfall(const Instance& /*instance*/, const Claim& claim,
                                     const Answer& best) const override {
    const OctileCost given = OctileCost::of(claim.answer.moves);
    const OctileCost least = OctileCost::of(best.moves);
    if (!claim.exact || given <= least) return std::nullopt;
    return Objection{Fault::not_shortest, fmt::format("its path costs {}, but {} is enough",
                                                      octile_cost_in_words(given), octile_cost_in_words(least))};
  }

  std::string why_there_is_no_way(const Answer& /*answer*/) const override {
    return "it gives a path, but there is none";
  }

  std::string stopping_short_in_words(Cell end, std::size_t moves_made) const override {
    const std::string words = PathRules::stopping_short_in_words(end, moves_made);
    return moves_made == 0 ? words : fmt::format("after move {}, {}", moves_made, words);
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
          .answers = {write_octile_answer, read_octile_answer, split_octile_answers},
          .illustrate = illustrate_octile_path,
          .input = digit_format("{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}"),
          .rules = std::make_unique<OctileRules>(),
          .packaging = {.checker_script = kOctileChecker}};
}

}  // namespace gridbench
