// `distance`: the length of a shortest path through a square maze with a ring of walls.
#include <fmt/core.h>

#include "base/text.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/shortest/flood.hpp"
#include "problems/shortest/path_rules.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

/// Why no path that visits each cell at most once can have `length` moves, when the shortest has `shortest`.
/// Whether some path has that very length is too hard to decide.
std::optional<std::string> why_no_path_has(std::int64_t length, std::int64_t shortest, const Instance& instance) {
  if (shortest == 0) return "the start is the goal";
  PlainFlood flood(*instance.grid, {instance.start});
  std::int64_t cells = 1;
  while (cells <= length && flood.spread()) cells += std::ssize(flood.frontier());
  if (cells <= length) return fmt::format("only {} cells can be reached", cells);
  if ((length - shortest) % 2 == 0) return std::nullopt;
  return fmt::format("every path has an {} number of moves", shortest % 2 == 0 ? "even" : "odd");
}

std::string write_distance_answer(const Instance& /*instance*/, const Answer& answer) {
  return answer.length == Answer::kNoWay ? "No solution\n" : std::to_string(answer.length) + '\n';
}

ReadAnswer read_distance_answer(const Instance& /*instance*/, std::string_view text) {
  const std::string_view line = trimmed(text, kWhiteSpace);
  const std::string_view token = take_token(text);
  if (const auto length = length_in(token); length && *length >= 0) {
    return with_nothing_after({Answer::of_length(*length), {}}, text);
  }
  if (token == "No" && take_token(text) == "solution") return with_nothing_after({Answer::no_way(), {}}, text);
  return unexpected_token("a length or \"No solution\"", line.substr(0, line.find_first_of("\r\n")));
}

std::vector<std::string_view> split_distance_answers(const std::vector<Instance>& instances, std::string_view text) {
  return split_at_tokens(instances.size(), text, [](std::string_view, std::string_view rest) {
    const std::string_view token = peek_token(rest);
    return parse_number<std::int64_t>(token) || token == "No" || next_token_starts_line(rest);
  });
}

class DistanceRules final : public PathRules {
 public:
  DistanceRules() : PathRules(kMazeMoves) {}

  std::optional<std::string> replay_fault(const Instance& /*instance*/, const Answer& answer) const override {
    if (answer.length >= Answer::kNoWay) return std::nullopt;
    return fmt::format("{} is not a length", answer.length);
  }

  bool counts_as(const Instance& /*instance*/, const Answer& answer, const Answer& other,
                 bool /*any_shortest*/) const override {
    return answer.length == other.length;
  }

 private:
  /// There is no path to replay, so an inexact solver's length is held to what a path could have.
  std::optional<Objection> shortfall(const Instance& instance, const Claim& claim, const Answer& best) const override {
    const std::int64_t length = claim.answer.length;
    if (claim.exact || length <= best.length) return PathRules::shortfall(instance, claim, best);
    const auto why_not = why_no_path_has(length, best.length, instance);
    if (!why_not) return std::nullopt;
    return Objection{Fault::invalid, fmt::format("it gives the length {}, but {}", length, *why_not)};
  }
};

}  // namespace

ProblemDefinition define_distance() {
  return {.traits = {.name = "distance",
                     .summary = "The length of a shortest path. From 3x3 up to 2^28 cells.",
                     .square = true,
                     .ring = 1,
                     .sides = {.smallest = 3},
                     .contest_sides = {4, 10},
                     .benchmark_pools = {{10, 8192}, {100, 256}, {500, 32}},
                     .takes_queries = true},
          .answers = {write_distance_answer, read_distance_answer, split_distance_answers},
          .illustrate = illustrate_maze_path,
          .input = digit_format("{rows}", " ", /*may_state_ends=*/true),
          .rules = std::make_unique<DistanceRules>()};
}

}  // namespace gridbench
