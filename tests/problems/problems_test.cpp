// Readers, writers, replay and the verifier. One file, since each file of tests takes long to compile.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "gridbench/options.hpp"
#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "problems/maps/map_file.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench::testing {
namespace {

using enum Problem::Kind;

int any_from(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }

Instance any_instance(Problem problem, int longest_side) {
  const int cols = any_from(problem == distance ? 3 : 1, longest_side);
  Grid grid(problem == route ? any_from(1, std::min(longest_side, 6)) : cols, cols);
  std::mt19937 random(any_from(0, 1 << 30));
  for (int cell = 0; cell < grid.cell_count(); ++cell) {
    if (random() % 4 == 0) grid.set_wall({cell / cols, cell % cols});
  }
  return make_instance(problem, std::move(grid));
}

Problem any_problem() { return built_in_problems().at(any_from(0, 2)); }

/// The message that `work` refuses with; empty if it does not.
template <class Work>
std::string refusal_of(Work work) {
  try {
    work();
    return {};
  } catch (const BadInput& error) {
    return error.what();
  }
}

std::vector<Instance> instances_in(Problem problem, std::string_view text) {
  return read_all(problem, TextInput::of_text("text", text));
}

bool is_refused(Problem problem, const std::string& text) {
  return !refusal_of([&] { instances_in(problem, text); }).empty();
}

std::string laid_out(const Instance& instance, const std::string& between_cells, const std::string& line_end) {
  const Grid& grid = *instance.grid;
  std::string text = std::to_string(grid.rows());
  if (instance.problem == route) text += (between_cells.empty() ? " " : between_cells) + std::to_string(grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      text += col == 0 ? line_end : between_cells;
      text += grid.is_free({row, col}) ? '0' : '1';
    }
  }
  return text;
}

TEST(CaseReader, GivesTheSameGridsInEveryLayout) {
  EXPECT_TRUE(rc::check([] {
    const Problem problem = any_problem();
    const std::string between_cells = *rc::gen::element<std::string>("", " ", "\t", ",", ", ", ";");
    const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\r", " \n", ",,\n", "\n\n", " ");
    const Instance first = any_instance(problem, 70);
    const Instance second = any_instance(problem, 12);
    const auto read = instances_in(
        problem, laid_out(first, between_cells, line_end) + "\n" + laid_out(second, between_cells, line_end));
    RC_ASSERT(read.size() == 2U && *read[0].grid == *first.grid && *read[1].grid == *second.grid);
  }));
}

TEST(CaseReader, RefusesAnyLostOrDoubledCellOrRow) {
  EXPECT_TRUE(rc::check([] {
    const Instance instance = any_instance(any_problem(), 12);
    const std::string between_cells = *rc::gen::element<std::string>("", " ");
    const std::string text = laid_out(instance, between_cells, "\n") + "\n";
    const std::string next_case = instance.problem == route ? "2 2\n00\n00\n" : "3\n000\n000\n000\n";
    RC_PRE(instance.grid->cols() > 1);
    for (std::size_t at = text.find('\n'); at + 1 < text.size(); ++at) {
      if (text[at] == ' ') continue;
      const std::size_t size = text[at] == '\n' ? text.find('\n', at + 1) - at : 1;
      RC_ASSERT(is_refused(instance.problem, std::string(text).erase(at, size) + next_case));
      RC_ASSERT(is_refused(instance.problem, std::string(text).insert(at, text.substr(at, size)) + next_case));
    }
  }));
}

TEST(CaseReader, ReadsRowsThatStraddleItsBuffer) {
  Grid grid(700, 499);
  for (int row = 0; row < grid.rows(); ++row) grid.set_wall({row, row * 7 % grid.cols()});
  const std::string path = ::testing::TempDir() + "gridbench-straddle-" + std::to_string(getpid());
  std::ofstream(path) << laid_out(make_instance(route, grid), "", "\r\n");
  EXPECT_TRUE(*read_all(route, TextInput::of_file(path)).at(0).grid == grid);
  std::filesystem::remove(path);
}

TEST(Formats, CasesMapsAndLabelsComeBackAsTheyWereWritten) {
  EXPECT_TRUE(rc::check([] {
    const Instance instance = any_instance(any_problem(), 70);
    const Grid& grid = *instance.grid;
    const Recipe recipe{instance.problem,
                        "perfect",
                        grid.rows(),
                        grid.cols(),
                        any_from(0, 997) / 997.0,
                        *rc::gen::arbitrary<std::uint64_t>(),
                        "algorithm=wilson:unsolvable=0.5"};
    const std::string text = format_label(label_for(instance, recipe)) + format_case(instance);
    const Case read = read_cases(TextInput::of_text("text", text), std::nullopt)->next().value();
    RC_ASSERT(*read.instance.grid == grid && read.instance.problem == instance.problem);
    const Recipe& again = read.label.value().recipe.value();
    RC_ASSERT(again.density == recipe.density && again.seed == recipe.seed && again.params == recipe.params);
    RC_ASSERT(read.label->grid_hash == label_for(read.instance, {}).grid_hash);
    RC_ASSERT(read_map(TextInput::of_text("map", format_map(grid))) == grid);
  }));
}

/// The first word in dictionary order, of exactly `length` letters, that replays; tried one by one.
std::optional<Answer> first_valid_route(const Instance& instance, int length) {
  for (int number = 0; number < 1 << 2 * length; ++number) {
    std::string moves;
    for (int place = length - 1; place >= 0; --place) moves += "DLRU"[number >> 2 * place & 3];
    if (!replay_fault(instance, Answer::of_moves(moves))) return Answer::of_moves(moves);
  }
  return std::nullopt;
}

TEST(Verifier, GivesTheFirstWordThatReplays) {
  EXPECT_TRUE(rc::check([] {
    Instance instance = any_instance(route, 3);
    const auto any_cell = [&] {
      return Cell{any_from(0, instance.grid->rows() - 1), any_from(0, instance.grid->cols() - 1)};
    };
    instance.start = any_cell();
    instance.goal = any_cell();
    constexpr int kLongestPathIn3By3 = 6;
    std::optional<Answer> first;
    for (int length = 0; length <= kLongestPathIn3By3 && !first; ++length) first = first_valid_route(instance, length);
    RC_ASSERT(verified_maze_answer(instance) == first.value_or(Answer::no_way()));
  }));
}

TEST(Verifier, GivesTheKnownAnswers) {
  for (const Problem problem : {route, distance}) {
    const std::string name(name_of(problem));
    std::string answers;
    for (const Instance& instance : cases_in(problem, name + ".in")) {
      answers += format_answer(instance, verified_maze_answer(instance));
    }
    EXPECT_EQ(answers, text_of(case_path(name + ".out")));
  }
}

TEST(Verifier, FindsWhoIsWalledIn) {
  EXPECT_TRUE(walled_in_cells(*instance_of(escape, "4 1111 1011 1100 1111").grid) == (std::vector<Cell>{{1, 1}}));
  EXPECT_TRUE(everyone_can_escape(*instance_of(escape, "4 1111 1001 1100 1111").grid));
}

TEST(Replay, NamesTheFault) {
  const Instance maze = instance_of(route, "2 2 01 00");
  const Instance board = instance_of(escape, "4 1111 1001 1100 1111");
  const std::vector<std::tuple<Instance, Answer, std::string>> replays{
      {maze, {2, "DR"}, ""},
      {maze, {4, "DUDR"}, ""},
      {maze, {2, "RD"}, "move 1 enters a wall"},
      {maze, {2, "DD"}, "move 2 leaves the grid"},
      {maze, {1, "D"}, "the path ends at row 1, column 0, not at the goal"},
      {maze, {3, "DR"}, "the length is given as 3, but the path has 2 moves"},
      {maze, {2, "DE"}, "move 2 is \"E\", which is not a move"},
      {instance_of(route, "1 1 1"), {0, ""}, "the start is a wall, so there is no path"},
      {board, {3, "ESE"}, ""},
      {board, {6, "NESEWW"}, ""},
      {board, {2, "SE"}, "after the last command someone is still inside, at row 1, column 2"}};
  for (const auto& [instance, answer, fault] : replays) EXPECT_EQ(replay_fault(instance, answer).value_or(""), fault);
}

TEST(AnswerReader, TakesAnyWhiteSpaceButOnlyExactTokens) {
  EXPECT_TRUE(read_answer({route, nullptr}, "\r\n 2\tDR ").answer == Answer::of_moves("DR"));
  EXPECT_TRUE(read_answer({distance, nullptr}, "No  solution").answer == Answer::no_way());
  EXPECT_TRUE(read_answer({escape, nullptr}, "east south\r\n").answer == Answer::of_moves("ES"));
  EXPECT_TRUE(read_answer({escape, nullptr}, "").answer == Answer::of_moves(""));
  for (const char* text : {"", "2", "02 DR", "+2 DR", "-0", "-2", "2 D R", "-1 D", "2.0 DR"}) {
    EXPECT_FALSE(read_answer({route, nullptr}, text).answer) << text;
  }
  for (const char* text : {"", "-1", "07", "no solution", "No", "7 7"}) {
    EXPECT_FALSE(read_answer({distance, nullptr}, text).answer) << text;
  }
  for (const char* text : {"East", "impossible east", "east impossible"}) {
    EXPECT_FALSE(read_answer({escape, nullptr}, text).answer) << text;
  }
}

TEST(AnswerReader, GivesEachInstanceItsOwnAnswer) {
  EXPECT_TRUE(rc::check([] {
    const Problem problem = any_problem();
    std::vector<Instance> instances;
    std::vector<Answer> answers;
    std::string text;
    for (int left = any_from(1, 6); left > 0; --left) {
      const Instance& instance = instances.emplace_back(any_instance(problem, 4));
      answers.push_back(problem != escape
                            ? verified_maze_answer(instance)
                            : Answer::of_moves(std::string(starting_positions(*instance.grid).size(), 'W')));
      text += format_answer(instance, answers.back());
      if (problem == escape && left > 1) text += '\n';
    }
    text.append(any_from(0, 9), '\n');
    const auto pieces = split_answers(instances, text);
    RC_ASSERT(pieces.size() == answers.size() + 1 && pieces.back().empty());
    for (std::size_t index = 0; index < answers.size(); ++index) {
      RC_ASSERT(read_answer(instances[index], pieces[index]).answer.value() == answers[index]);
    }
  }));
}

TEST(Options, GiveTheValueOrTheDefaultOrNameTheFault) {
  const auto options = [](std::string_view text) {
    return Options("beam", {{"width", "8", ""}, {"prune", "on", ""}}, text);
  };
  EXPECT_EQ(options("").integer("width", 1, 9), 8);
  EXPECT_EQ(options("prune=off:WIDTH=9").integer("width", 1, 9), 9);
  EXPECT_FALSE(options("prune=off:WIDTH=9").flag("prune"));
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"width", "beam: write an option as name=value, not \"width\""},
           {"depth=1", "beam has no option \"depth\"; it has width, prune"},
           {"width=1:width=1", "beam: width is given twice"},
           {"width=10", "beam: width must be a number from 1 to 9, not \"10\""},
           {"width=nan", "beam: width must be a number from 1 to 9, not \"nan\""}}) {
    EXPECT_EQ(refusal_of([&] { options(fault.first).number("width", 1, 9); }), fault.second);
  }
}

}  // namespace
}  // namespace gridbench::testing
