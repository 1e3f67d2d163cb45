// `route`: the smallest of the shortest paths through a maze, from corner to corner.
#include <fmt/core.h>

#include "base/text.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/shortest/path_rules.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kRouteChecker =
#include "route/check.py.inc"
    ;

std::string write_route_answer(const Instance& /*instance*/, const Answer& answer) {
  return answer.length == Answer::kNoWay ? "-1\n" : std::to_string(answer.length) + '\n' + answer.moves + '\n';
}

ReadAnswer read_route_answer(const Instance& /*instance*/, std::string_view text) {
  const std::string_view token = take_token(text);
  const auto length = length_in(token);
  if (!length || *length < Answer::kNoWay) return unexpected_token("a length or -1", token);
  if (*length <= 0) return with_nothing_after({Answer::of_length(*length), {}}, text);
  const std::string_view path = take_token(text);
  if (path.empty()) return unexpected_token("a path after the length", path);
  return with_nothing_after({Answer{*length, std::string(path)}, {}}, text);
}

std::vector<std::string_view> split_route_answers(const std::vector<Instance>& instances, std::string_view text) {
  return split_at_tokens(instances.size(), text, [](std::string_view, std::string_view rest) {
    return parse_number<std::int64_t>(peek_token(rest)).has_value();
  });
}

class RouteRules final : public PathRules {
 public:
  RouteRules() : PathRules(kMazeMoves) {}

 private:
  std::string smaller_in_words(const std::string& given, const std::string& smaller) const override {
    constexpr std::size_t kMostLettersToSpell = 24;
    return smaller.size() <= kMostLettersToSpell ? fmt::format("shortest, but {} is smaller", smaller)
                                                 : PathRules::smaller_in_words(given, smaller);
  }
};

}  // namespace

ProblemDefinition define_route() {
  return {.traits = {.name = "route",
                     .summary = "The smallest shortest path through a maze. Up to 2^28 cells.",
                     .contest_sides = {1, 500},
                     .benchmark_pools = {{32, 2048}, {500, 32}, {2000, 8}},
                     .takes_queries = true},
          .answers = {write_route_answer, read_route_answer, split_route_answers},
          .illustrate = illustrate_maze_path,
          .input = digit_format("{rows} {cols}", "", /*may_state_ends=*/true),
          .rules = std::make_unique<RouteRules>(),
          .packaging = {.checker_script = kRouteChecker}};
}

}  // namespace gridbench
