#include "problems/escape/answers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "problems/escape/positions.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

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

}  // namespace

std::string write_escape_answer(const Instance& /*instance*/, const Answer& answer) {
  if (answer.length == Answer::kNoWay) return "impossible\n";
  std::string text;
  for (const char letter : answer.moves) {
    const Move* move = move_lettered(kEscapeMoves, letter);
    text += move != nullptr ? move->name : std::string_view(&letter, 1);
    text += '\n';
  }
  return text;
}

ReadAnswer read_escape_answer(const Instance& /*instance*/, std::string_view text) {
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

}  // namespace gridbench
