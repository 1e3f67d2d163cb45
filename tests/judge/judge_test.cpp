// Verdicts on made-up measurements.
#include "harness/judge/judge.hpp"

#include <gtest/gtest.h>

#include "tests/support/fixtures.hpp"

namespace gridbench::testing {
namespace {

struct Given {
  std::string solver;
  Answer answer;
  bool exact = true;
};

Measurement answering(const Answer& answer) { return Measurement::of_read({answer, {}}); }

Judgement judged(const Instance& instance, const std::vector<Given>& answers, bool any_shortest = false) {
  MeasuredCase measured(instance, answers.size());
  Solvers solvers(answers.size());
  for (std::size_t place = 0; place < answers.size(); ++place) {
    solvers[place].identity = answers[place].solver;
    solvers[place].exact = answers[place].exact;
    measured.measurements[place].push_back(answering(answers[place].answer));
  }
  return judge(measured, solvers, any_shortest);
}

const Verdict& verdict_of(const Judgement& judgement, std::size_t solver) {
  return judgement.verdicts.at(solver).at(0);
}

Instance open_maze() { return instance_of(Problem::route, "2 2 00 00"); }
/// Its best word is ESE.
Instance small_board() { return instance_of(Problem::escape, "4 1111 1001 1100 1111"); }

TEST(Judge, IsNotOutvoted) {
  const Answer detour = Answer::of_moves("DUDR");
  const Judgement judgement = judged(open_maze(), {{"a", detour}, {"b", detour}, {"c", Answer::of_moves("DR")}});
  EXPECT_EQ(verdict_of(judgement, 0).fault, Fault::not_shortest);
  EXPECT_EQ(verdict_of(judgement, 1).status, Status::wrong);
  EXPECT_EQ(verdict_of(judgement, 2).checked, Checked::proof);
}

TEST(Judge, NamesTheKindOfEachFault) {
  const std::vector<std::pair<Answer, Fault>> faults{{Answer::no_way(), Fault::false_no_way},
                                                     {Answer::of_moves("RD"), Fault::not_smallest},
                                                     {Answer::of_moves("DD"), Fault::invalid},
                                                     {Answer::of_field({0, 1, 1, 2}), Fault::false_no_way}};
  for (const auto& [answer, fault] : faults)
    EXPECT_EQ(verdict_of(judged(open_maze(), {{"a", answer}}), 0).fault, fault);
  const Instance closed = instance_of(Problem::route, "2 2 01 10");
  EXPECT_EQ(verdict_of(judged(closed, {{"a", Answer::of_moves("DR")}}), 0).fault, Fault::missed_no_way);
  EXPECT_EQ(verdict_of(judged(open_maze(), {{"a", Answer::of_moves("RD")}}, true), 0).status, Status::ok);
}

TEST(Judge, ScoresAnInexactAnswerThatIsValid) {
  const Judgement judgement =
      judged(open_maze(), {{"long", Answer::of_moves("DUDR"), false}, {"lost", Answer::of_moves("D"), false}});
  EXPECT_EQ(verdict_of(judgement, 0).status, Status::ok);
  EXPECT_EQ(verdict_of(judgement, 0).excess, 2);
  EXPECT_EQ(verdict_of(judgement, 0).suboptimality, 2.0);
  EXPECT_EQ(verdict_of(judgement, 1).status, Status::wrong);
}

TEST(Judge, WithNoVerifierAnAnswerIsWrongOnlyBesideABetterValidOne) {
  const Given slow{"slow", Answer::of_moves("NESE")};
  const Judgement alone = judged(small_board(), {slow, {"short", Answer::of_moves("E")}});
  EXPECT_FALSE(alone.best_is_verified);
  EXPECT_EQ(verdict_of(alone, 0).checked, Checked::replay);
  EXPECT_EQ(verdict_of(alone, 1).fault, Fault::invalid);

  const Judgement refuted = judged(small_board(), {slow, {"inexact", Answer::of_moves("ESE"), false}});
  EXPECT_EQ(verdict_of(refuted, 0).fault, Fault::not_shortest);
}

TEST(Judge, ASolverCannotVouchForItself) {
  const Answer best = Answer::of_moves("ESE");
  EXPECT_EQ(verdict_of(judged(small_board(), {{"a", best}, {"a", best}}), 0).checked, Checked::replay);
  EXPECT_EQ(verdict_of(judged(small_board(), {{"a", best}, {"b", best, false}}), 0).checked, Checked::replay);
  EXPECT_EQ(verdict_of(judged(small_board(), {{"a", best}, {"b", best}}), 0).checked, Checked::agreement);
}

TEST(Judge, JudgesEveryRepeatAndEverySecondAnswer) {
  MeasuredCase measured(open_maze(), 2);
  const Measurement right = answering(Answer::of_moves("DR"));
  measured.measurements[0] = {right, answering(Answer::of_moves("DD")), right};
  measured.measurements[1] = {right};
  measured.measurements[1][0].second_answer = std::make_shared<const Answer>(Answer::no_way());
  const Judgement judgement = judge(measured, Solvers(2), false);
  ASSERT_EQ(judgement.verdicts[0].size(), 2U);
  EXPECT_EQ(judgement.verdicts[0][1].status, Status::wrong);
  EXPECT_EQ(verdict_of(judgement, 1).status, Status::wrong);
}

}  // namespace
}  // namespace gridbench::testing
