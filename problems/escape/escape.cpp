// `escape`: the smallest of the shortest command sequences that take every free cell of a board to its outer ring.
//
// A flood fill decides "impossible". No plain search can find the best sequence in time, so an answer is wrong only
// beside a valid one that is shorter, or as long and smaller, or beside one that has a proof.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/text.hpp"
#include "problems/case_by_case.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "problems/escape/proof_checker.hpp"
#include "problems/shortest/shortest_rules.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kEscapeChecker =
#include "escape/check.py.inc"
    ;

// Answers as text have a command to a line, and an empty line between two answers.

/// What lies between the empty lines. Two empty lines in a row have an empty block between them.
/// Empty blocks after the first `most_empty` places are left out.
std::vector<std::string_view> blocks_of(std::string_view text, std::size_t most_empty) {
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  std::vector<std::string_view> blocks{text.substr(0, 0)};
  while (!text.empty()) {
    const auto [line, rest] = split_at_first(text, line_end);
    if (peek_token(line).empty()) {
      if (blocks.size() > most_empty && blocks.back().empty()) blocks.pop_back();
      blocks.push_back(rest.substr(0, 0));
    } else {
      blocks.back() = {blocks.back().data(), line.data() + line.size()};
    }
    text = rest;
  }
  return blocks;
}

std::string write_escape_answer(const Instance& /*instance*/, const Answer& answer) {
  if (answer.text) return *answer.text;
  if (answer.length == Answer::kNoWay) return "impossible\n";
  std::string text;
  for (const char letter : answer.moves) {
    const Move* move = move_lettered(kEscapeMoves, letter);
    text += move != nullptr ? move->name : std::string_view(&letter, 1);
    text += '\n';
  }
  return text;
}

ReadAnswer read_escape_answer(const Instance& instance, std::string_view text) {
  if (!instance.later_cases.empty()) return {Answer::of_text(std::string(text)), {}};
  if (peek_token(text) == "impossible") {
    take_token(text);
    return with_nothing_after({Answer::no_way(), {}}, text);
  }
  std::string moves;
  for (std::string_view token; !(token = take_token(text)).empty();) {
    const auto* move = std::ranges::find(kEscapeMoves, token, &Move::name);
    if (move == kEscapeMoves.end()) {
      return unexpected_token(fmt::format("east, north, south or west as command {}", moves.size() + 1), token);
    }
    moves += move->letter;
  }
  return {Answer::of_moves(std::move(moves)), {}};
}

std::vector<std::string_view> split_escape_answers(const std::vector<Instance>& instances, std::string_view text) {
  const auto needs_words = [](const Instance& instance) { return !starting_positions(*instance.grid).empty(); };
  const auto has_words = [](std::string_view block) { return !block.empty(); };
  std::vector<std::string_view> blocks = blocks_of(text, instances.size() + 1);
  // Empty lines may be doubled or dropped, so the boards say which answers are empty. But if some board has words
  // that needs none, or the reverse, and the empty lines are exactly the format's, then they say which.
  const bool boards_decide = std::ranges::count_if(blocks, has_words) == std::ranges::count_if(instances, needs_words);
  if (blocks.size() == instances.size() + 1 && blocks.back().empty()) blocks.pop_back();
  if (!boards_decide && blocks.size() == instances.size()) {
    blocks.emplace_back();
    return blocks;
  }
  std::erase(blocks, std::string_view());
  std::vector<std::string_view> pieces;
  pieces.reserve(instances.size() + 1);
  std::size_t used = 0;
  for (const Instance& instance : instances) {
    pieces.push_back(needs_words(instance) && used < blocks.size() ? blocks[used++] : std::string_view());
  }
  pieces.push_back(used < blocks.size() ? blocks[used] : std::string_view());
  return pieces;
}

/// The board before the first command and after each one; or after evenly spaced ones, if there are too many.
Illustration illustrate_escape(const Instance& instance, const Answer* answer, std::size_t most_frames) {
  if (!instance.later_cases.empty()) {
    const std::vector<Instance> cases = cases_of(instance);
    const auto first = answer != nullptr ? answers_to_cases(cases, *answer).front().answer : std::nullopt;
    return illustrate_escape(cases.front(), first ? &*first : nullptr, most_frames);
  }
  Illustration illustration;
  std::vector<Cell> positions = starting_positions(*instance.grid);
  illustration.frames.push_back({"start", positions});
  if (answer == nullptr) return illustration;
  illustration.answer_in_words = answer->length == Answer::kNoWay ? "impossible" : counted(answer->length, "command");

  const auto commands = std::string_view(answer->moves).substr(0, answer->moves.find_first_not_of("ENSW"));
  const std::size_t gaps = std::max<std::size_t>(most_frames, 2) - 1;
  const std::size_t stride = (commands.size() + gaps - 1) / gaps;
  if (stride > 1) illustration.note = fmt::format("One command in {} is drawn.", stride);
  for (std::size_t done = 1; done <= commands.size(); ++done) {
    positions = positions_after(*instance.grid, positions, commands[done - 1]);
    if (done % stride != 0 && done != commands.size()) continue;
    illustration.frames.push_back(
        {fmt::format("{}. {}", done, move_lettered(kEscapeMoves, commands[done - 1])->name), positions});
  }
  return illustration;
}

class EscapeRules final : public ShortestRules {
 public:
  EscapeRules() : ShortestRules(kEscapeMoves) {}

  void impose_guarantees(Grid& grid, Cell /*start*/, Cell /*goal*/) const override {
    for (const Cell cell : walled_in_cells(grid)) grid.set_wall(cell);
  }

  bool is_solvable(const Instance& instance) const override { return everyone_can_escape(*instance.grid); }

  std::optional<Answer> verified_answer(const Instance& instance) const override {
    if (!is_solvable(instance)) return Answer::no_way();
    if (starting_positions(*instance.grid).empty()) return Answer::of_moves("");
    return std::nullopt;
  }

  ReadAnswer proven_answer(const Instance& instance, TextInput& proofs) const override {
    return check_escape_proof(*instance.grid, proofs);
  }

  /// Commands after the last one is out do nothing, so the answer without them is valid too.
  Answer best_shown(const Instance& instance, const Answer& valid, const Answer* best) const override {
    std::vector<Cell> positions = starting_positions(*instance.grid);
    std::size_t count = 0;
    while (!positions.empty()) positions = positions_after(*instance.grid, positions, valid.moves[count++]);
    const Answer needed = Answer::of_moves(valid.moves.substr(0, count));
    return best != nullptr && std::tie(best->length, best->moves) < std::tie(needed.length, needed.moves) ? *best
                                                                                                          : needed;
  }

 private:
  std::optional<std::string> moves_fault(const Instance& instance, const std::string& letters) const override {
    std::vector<Cell> positions = starting_positions(*instance.grid);
    for (std::size_t step = 0; step < letters.size() && !positions.empty(); ++step) {
      positions = positions_after(*instance.grid, positions, letters[step]);
    }
    if (positions.empty()) return std::nullopt;
    return fmt::format("after the last command someone is still inside, at row {}, column {}", positions.front().row,
                       positions.front().col);
  }

  std::string why_there_is_a_way(const Answer* /*best*/) const override {
    return "it says impossible, but every free cell has a way out";
  }
  std::string why_there_is_no_way(const Answer& /*answer*/) const override {
    return "it gives commands, but a free cell is walled in";
  }
  std::string word_for(char letter) const override { return std::string(move_lettered(moves, letter)->name); }
};

}  // namespace

ProblemDefinition define_escape() {
  return {.traits = {.name = "escape",
                     .summary = "The smallest shortest command sequence that frees every cell. Up to 128x128.",
                     .ends = Ends::none,
                     .square = true,
                     .sides = {1, kMaxEscapeSide},
                     .contest_sides = {1, 8},
                     .cases_in_file = {1, 10},
                     .benchmark_pools = {{6, 1024}, {8, 128}, {10, 32}},
                     // The narrow beam still finishes where the time is too short for the usual one.
                     .witnesses = {"auto", "beam", "beam:width=64"},
                     .has_proofs = true,
                     .exponential = true},
          .answers = {write_escape_answer, read_escape_answer, split_escape_answers, "\n"},
          .illustrate = illustrate_escape,
          .input = digit_format("{rows}"),
          .rules = case_by_case(std::make_unique<EscapeRules>()),
          .packaging = {.checker_script = kEscapeChecker}};
}

}  // namespace gridbench
