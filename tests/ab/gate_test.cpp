// The gate's table, row by row.
#include "harness/analysis/gate.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gridbench::analysis {
namespace {

Change change_within(double low, double high, double reference_loop = 1, std::size_t depth = 0) {
  const Interval interval{low, high};
  return {{20, std::sqrt(low * high), interval}, interval, {}, reference_loop, depth == 0 ? "" : "caves", depth};
}

SolverChanges solver_with(std::vector<Change> changes) { return {Problem::route, "mine", {}, std::move(changes)}; }

/// The verdict, the exit code, and the exit code with --strict.
std::string ruling_on(const SolverChanges& solver, double threshold, std::string_view metric = kTime) {
  const Decision usual = decide({solver}, {threshold, false, std::string(metric)});
  const Decision strict = decide({solver}, {threshold, true, std::string(metric)});
  return std::string(name_of(usual.solvers.front().verdict, metric)) + ' ' +
         std::to_string(static_cast<int>(usual.exit_code)) + ' ' + std::to_string(static_cast<int>(strict.exit_code));
}

TEST(GateTable, AnIntervalDecides) {
  const auto ruling = [](double low, double high, double threshold) {
    return ruling_on(solver_with({change_within(low, high)}), threshold);
  };
  EXPECT_EQ(ruling(1.021, 4, 0.02), "slower 1 1");
  EXPECT_EQ(ruling(0.5, 0.98, 0.02), "faster 0 0");
  EXPECT_EQ(ruling(0.981, 1.019, 0.02), "same 0 0");
  EXPECT_EQ(ruling(0.9, 1.019, 0.02), "unsure 0 3");
  EXPECT_EQ(ruling(1.019, 1.099, 0.02), "unsure 0 3");
  EXPECT_EQ(ruling(1.019, 1.101, 0.02), "unsure 3 3");
  EXPECT_EQ(ruling(0.5, 1.101, 0), "unsure 3 3");
  EXPECT_EQ(ruling(1, 1.499, 0.25), "unsure 0 3");
  EXPECT_EQ(ruling(1, 1.501, 0.25), "unsure 3 3");
}

TEST(GateTable, WithoutAnIntervalNothingIsKnown) {
  for (const double factor : {0.5, 1.0, 3.8})
    EXPECT_EQ(ruling_on(solver_with({Change{{1, factor, std::nullopt}}}), 0.02), "unsure 3 3");
}

TEST(GateTable, DriftCanExcuseButNeverPass) {
  EXPECT_EQ(ruling_on(solver_with({change_within(1.49, 1.51, 1)}), 0.1), "slower 1 1");
  EXPECT_EQ(ruling_on(solver_with({change_within(1.49, 1.51, 1.4)}), 0.1), "unsure 3 3");
  EXPECT_EQ(ruling_on(solver_with({change_within(0.79, 0.81, 0.5)}), 0.1), "unsure 0 3");
  EXPECT_EQ(ruling_on(solver_with({change_within(0.8, 0.95, 0.5)}), 0.1), "unsure 3 3");
  EXPECT_EQ(ruling_on(solver_with({change_within(0.69, 0.71, 0.7)}), 0.1), "same 0 0");
}

TEST(GateTable, OneFamilyDecidesByItself) {
  const auto ruling = [](double low, double high, double reference_loop) {
    return ruling_on(solver_with({change_within(1.04, 1.08), change_within(low, high, reference_loop, 1)}), 0.1);
  };
  EXPECT_EQ(ruling(1.45, 1.55, 1), "slower 1 1");
  EXPECT_EQ(ruling(1.45, 1.55, 1.4), "unsure 3 3");
  EXPECT_EQ(ruling(1.12, 1.18, 1.4), "unsure 0 3");
  EXPECT_EQ(ruling(0.8, 2.2, 1), "same 0 0");
}

TEST(GateTable, ASetWithinAFamilyMayFollowTheReferenceLoop) {
  const auto ruling = [](double low, double high) {
    const Change around = change_within(1.04, 1.08, 1, 1);
    return ruling_on(solver_with({change_within(1, 1.04), around, change_within(low, high, 1.4, 2)}), 0.1);
  };
  EXPECT_EQ(ruling(1.45, 1.55), "unsure 0 3");
  EXPECT_EQ(ruling(1.6, 1.9), "unsure 3 3");
}

TEST(GateTable, WhatHappensToAnInstanceCountsWhateverTheTimes) {
  const auto ruling = [](Status was, Status is) {
    SolverChanges solver = solver_with({change_within(0.4, 0.5)});
    solver.note(*event_between(was, is));
    return ruling_on(solver, 0.02);
  };
  for (const Status was : {Status::ok, Status::wrong, Status::timeout}) {
    EXPECT_EQ(ruling(was, Status::wrong), "wrong 1 1");
    EXPECT_EQ(ruling(was, Status::crash), "crash 1 1");
  }
  EXPECT_EQ(ruling(Status::ok, Status::timeout), "slower 1 1");
  EXPECT_EQ(ruling(Status::ok, Status::memory), "slower 1 1");
  EXPECT_EQ(ruling(Status::ok, Status::unsupported), "lost 1 1");
  EXPECT_EQ(ruling(Status::wrong, Status::ok), "faster 0 0");
  EXPECT_EQ(ruling(Status::timeout, Status::memory), "faster 0 0");
}

TEST(GateTable, SuboptimalityCountsUnderEveryMetric) {
  const auto ruling = [](SolveSummary was, SolveSummary is, std::string_view metric = kTime) {
    SolverChanges solver = solver_with({change_within(0.4, 0.5)});
    solver.add_answers({Status::ok, 10, 1}, {Status::ok, 10, 1});
    solver.add_answers(was, is);
    return ruling_on(solver, 0.02, metric);
  };
  const SolveSummary optimal{Status::ok, 100, 1};
  const SolveSummary longer{Status::ok, 105, 1.05F};
  EXPECT_EQ(ruling(optimal, longer), "worse 1 1");
  EXPECT_EQ(ruling(optimal, longer, "expanded"), "worse 1 1");
  EXPECT_EQ(ruling(optimal, longer, kSuboptimality), "worse 1 1");
  EXPECT_EQ(ruling(longer, optimal, kSuboptimality), "better 0 0");
  EXPECT_EQ(ruling(longer, longer, kSuboptimality), "same 0 0");
  EXPECT_EQ(ruling(optimal, {Status::ok, 103, 1.03F}), "faster 0 0");
  EXPECT_EQ(ruling({Status::ok, 100, 0}, {Status::ok, 105, 0}), "worse 1 1") << "with an unknown optimum";
}

TEST(GateTable, TheGravestSolverGivesTheExitCode) {
  const SolverChanges same = solver_with({change_within(0.99, 1.01)});
  const SolverChanges open = solver_with({change_within(0.9, 1.5)});
  const SolverChanges slower = solver_with({change_within(1.4, 1.5)});
  const SolverChanges skipped = solver_with({});
  EXPECT_EQ(decide({same, skipped}, {0.02}).exit_code, ExitCode::done);
  EXPECT_EQ(decide({skipped}, {0.02}).exit_code, ExitCode::could_not_finish);
  EXPECT_EQ(decide({open, same}, {0.02}).exit_code, ExitCode::could_not_finish);
  EXPECT_EQ(decide({slower, open}, {0.02}).exit_code, ExitCode::finding);
  EXPECT_EQ(decide({same}, {0.02}, true).exit_code, ExitCode::could_not_finish) << "interrupted";
  EXPECT_EQ(decide({slower}, {0.02}, true).exit_code, ExitCode::finding) << "interrupted";
}

}  // namespace
}  // namespace gridbench::analysis
