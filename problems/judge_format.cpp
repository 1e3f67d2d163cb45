#include "problems/judge_format.hpp"

#include <xxhash.h>

#include "problems/rules.hpp"

namespace gridbench {

std::string format_case(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::string text = std::to_string(grid.rows());
  if (instance.problem == Problem::route) text += ' ' + std::to_string(grid.cols());
  text += '\n';

  const bool spaced = instance.problem == Problem::distance;
  const std::size_t pitch = spaced ? 2 : 1;
  const std::size_t line_length = pitch * grid.cols() + (spaced ? 0 : 1);
  const std::size_t first_line = text.size();
  text.resize(first_line + line_length * grid.rows(), ' ');
  for (int row = 0; row < grid.rows(); ++row) {
    char* line = &text[first_line + line_length * row];
    const auto bits = grid.free_bits(row);
    for (std::size_t col = 0, cols = grid.cols(); col < cols; ++col) {
      line[pitch * col] = static_cast<char>('1' - (bits[col / 64] >> (col % 64) & 1));
    }
    line[line_length - 1] = '\n';
  }
  return text;
}

std::string format_answer(Problem problem, const Answer& answer) {
  const bool no_way = answer.length == Answer::kNoWay;
  if (problem == Problem::route) return no_way ? "-1\n" : std::to_string(answer.length) + '\n' + answer.moves + '\n';
  if (problem == Problem::distance) return no_way ? "No solution\n" : std::to_string(answer.length) + '\n';
  if (no_way) return "impossible\n";
  std::string text;
  for (const char letter : answer.moves) {
    const Move* move = move_lettered(problem, letter);
    text += move != nullptr ? move->name : std::string_view(&letter, 1);
    text += '\n';
  }
  return text;
}

std::uint64_t hash_of(Problem problem, const Answer& answer) {
  const std::string text = format_answer(problem, answer);
  return XXH3_64bits(text.data(), text.size());
}

}  // namespace gridbench
