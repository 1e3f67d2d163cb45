// The parts of a report that need no files.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "harness/report/drawing/drawing.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"
#include "problems/definition.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench::report {
namespace {

using testing::instance_of;

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST(Wording, RoundsToThreeDigitsAcrossUnits) {
  EXPECT_EQ(duration_text(999.4), "999 ns");
  EXPECT_EQ(duration_text(999.6), "1.00 µs");
  EXPECT_EQ(duration_text(9'996'000), "10.0 ms");
  EXPECT_EQ(duration_text(4e12), "4000 s");
  EXPECT_EQ(rounded(0.012345), "0.0123");
  EXPECT_EQ(count_text(1'002'003), "1,002,003");
}

TEST(Wording, WritesExtremeFactorsWithoutARowOfZeros) {
  EXPECT_EQ(factor_text(0.00000383), "1/261,000×");
  EXPECT_EQ(factor_text(0.25), "0.250×");
  EXPECT_EQ(factor_text(2.5e9), "2.50e9×");
  EXPECT_EQ(factor_text(999.7), "1,000×");
  EXPECT_EQ(ratio_text({3, 12'345, Interval{0.001, 1e300}}), "12,300× [0.00100, ∞]");
}

TEST(Wording, WritesAnIntervalInOneWay) {
  EXPECT_EQ(ratio_text({3, 0.006, Interval{1 / 280.0, 0.0102}}), "1/167× [1/280, 1/98.0]");
  EXPECT_EQ(ratio_text({3, 0.008, Interval{0.00001, 6.4}}), "0.00800× [1.00e-5, 6.40]");
}

TEST(Wording, DisarmsControlCharactersAndKeepsOtherText) {
  EXPECT_EQ(on_one_line("a\nb\x1b[0m\xC2\x9B 迷宫 µ"), "a\\nb\\x1b[0m\\x9b 迷宫 µ");
  EXPECT_EQ(on_one_line("a\xFFz"), "a\uFFFDz");
}

TEST(Table, AlignsWideCharactersAndCutsLongNamesInTheMiddle) {
  const Table::Heading name{"name", false};
  EXPECT_EQ(terminal_table({{name, {"n"}}, {{{"迷宫求"}, {"1"}}, {{"µ"}, {"22"}}}}),
            "  name     n\n  迷宫求   1\n  µ       22\n");
  const std::string text = terminal_table({{name, {"n"}}, {{{"head" + std::string(200, 'x') + "tail"}, {"1"}}}});
  EXPECT_EQ(text.substr(text.find('\n') + 1),
            "  head" + std::string(43, 'x') + "…" + std::string(43, 'x') + "tail  1\n");
}

TEST(Table, GoesOnBelowRatherThanCutTwoNamesToTheSame) {
  const std::string half(34, '9');
  const std::string text = terminal_table({{{"name", false}, {"x"}, {"y"}},
                                           {{{"wrong_answer/first_column.py (FAILED)"}, {half}, {half}},
                                            {{"wrong_answer/no_modulo.py (FAILED)"}, {half}, {half}}}});
  EXPECT_NE(text.find("first_column"), std::string::npos) << text;
  EXPECT_NE(text.find("no_modulo"), std::string::npos) << text;
}

TEST(Table, GoesOnBelowWhereColumnsHaveNoRoom) {
  const std::string wide(60, '9');
  EXPECT_EQ(terminal_table({{{"name", false}, {"x"}, {"y"}}, {{{"a"}, {wide}, {wide}}}}),
            fmt::format("  name  {0:>60}\n  a     {2}\n\n  name  {1:>60}\n  a     {2}\n", "x", "y", wide));
}

TEST(Table, LeavesNoLatexInUsersText) {
  EXPECT_EQ(latex_text(R"(\input{a_b} & 5% #$^)"), R"(\textbackslash{}input\{a\_b\} \& 5\% \#\$\textasciicircum{})");
}

TEST(Table, LeavesNoMarkdownInUsersText) {
  EXPECT_EQ(markdown_text("# a|b <i> [x](y) *z*"), R"(\# a\|b \<i\> [x]\(y) \*z\*)");
}

TEST(Drawing, ShowsAPath) {
  EXPECT_EQ(draw_as_text(instance_of(Problem::route, "3 3\n001\n100\n110\n"), Answer::of_moves("RDRD")),
            "route, 3×3: 4 moves.\nS * ██\n██* *\n████G\n");
}

TEST(Drawing, MarksAnImpossibleMove) {
  const Instance maze = instance_of(Problem::route, "2 3\n001\n100\n");
  EXPECT_EQ(draw_as_text(maze, Answer::of_moves("RRD")),
            "route, 2×3: 3 moves, but move 2 enters a wall.\nS * X\n██· G\n");
  EXPECT_TRUE(contains(draw_as_text(maze, Answer::of_moves("U")), "leaves the grid.\nX · ██\n"));
  const std::string svg = draw_as_svg(maze, Answer::of_moves("R<"));
  EXPECT_TRUE(contains(svg, "&lt;")) << svg;
}

TEST(Drawing, GivesADistanceAPathOnlyIfItIsRight) {
  const Instance maze = instance_of(Problem::distance, "4\n1 1 1 1\n1 0 0 1\n1 1 0 1\n1 1 1 1\n");
  EXPECT_TRUE(contains(draw_as_text(maze, with_moves_to_draw(maze, Answer::of_length(2))), "██S * ██"));
  EXPECT_TRUE(contains(draw_as_text(maze, with_moves_to_draw(maze, Answer::of_length(3))), "██S   ██"));
}

TEST(Drawing, ShowsThePositionsShrinking) {
  EXPECT_EQ(draw_as_text(instance_of(Problem::escape, "4\n1111\n1000\n1111\n1111\n"), Answer::of_moves("EE")),
            "escape, 4×4: 2 commands.\n\n"
            "start         1. east       2. east\n"
            "2 inside      1 inside      0 inside\n"
            "████████      ████████      ████████\n"
            "██o o ·       ██  o ·       ██    ·\n"
            "████████      ████████      ████████\n"
            "████████      ████████      ████████\n");
}

TEST(Drawing, StaysSmallForHugeGridsAndAnswers) {
  const std::vector<std::pair<Instance, std::string>> cases{
      {make_instance(Problem::route, Grid(2000, 3000)), std::string(1999, 'D') + std::string(2999, 'R')},
      {make_instance(Problem::route, Grid(1, 100'000)), std::string(99'999, 'R')},
      {make_instance(Problem::escape, Grid(128, 128)), std::string(5000, 'E')}};
  for (const auto& [instance, moves] : cases) {
    const std::string text = draw_as_text(instance, Answer::of_moves(moves));
    EXPECT_TRUE(contains(text, "Drawn smaller"));
    EXPECT_LT(std::ranges::count(text, '\n'), 450);
    EXPECT_LT(draw_as_svg(instance, Answer::of_moves(moves), 200).size(), 400'000);
  }
}

}  // namespace
}  // namespace gridbench::report
