// Whole races, from the instances to the exit code, on a machine whose clock and times are made up.
#include "harness/ab/race.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>

#include "generators/generator.hpp"
#include "gridbench/gridbench.hpp"

namespace gridbench::ab {
namespace {

using analysis::Both;
using analysis::GateVerdict;
using analysis::kNew;
using analysis::kOld;

constexpr int kInstancesInPlan = 60;

const Plan& small_plan() {
  static const Plan plan = [] {
    const std::string file = testing::TempDir() + "race-" + std::to_string(getpid()) + ".toml";
    std::ofstream(file) << "format = 1\n[[instances]]\nproblem = 'route'\nfamilies = ['perfect']\nsizes = [7]\ncount = "
                        << kInstancesInPlan;
    Plan made = make_plan({file}, std::nullopt, {}, built_in_families());
    std::filesystem::remove(file);
    return made;
  }();
  return plan;
}

/// One side's solver, which solves every instance optimally in `ns` unless `alter` says otherwise.
struct MadeUpSolver {
  double ns = 400e3;
  std::function<void(int number, Measurement&)> alter = {};
  bool exact = true;
};

struct MadeUpRace {
  Both<MadeUpSolver> sides = {};
  RaceSettings settings{{0.02}};
  double layout_noise = 0;  ///< A launch multiplies all of a side's times by up to e to this, or divides them.
  double disturbed = 0;     ///< The chance that a turn takes half as long again.
  std::uint64_t seed = 1;

  // What run() finds.
  analysis::SolverChanges found = {};
  ExitCode exit_code = ExitCode::done;
  double seconds = 0;

  void run() {
    Random random(seed);
    double clock_ns = 0;
    const auto launch = [&](const SolverPair&, const Limits&) {
      clock_ns += 10e6;
      Both<double> layouts{};
      for (double& layout : layouts) layout = std::exp(layout_noise * (random.fraction() - random.fraction()));
      return [&, layouts](std::span<MeasuredCase> cases) {
        for (const std::size_t side : {kOld, kNew}) {
          const double ns = sides[side].ns * layouts[side] * (random.chance(disturbed) ? 1.5 : 1);
          for (MeasuredCase& measured : cases) measured.measurements[side] = {measurement_of(measured, side, ns)};
          clock_ns += ns * static_cast<double>(cases.size());
        }
      };
    };
    SolverPair pair;
    for (const std::size_t side : {kOld, kNew}) {
      pair[side].label = side == kOld ? "old" : "new";
      pair[side].problem = Problem::route;
      pair[side].exact = sides[side].exact;
    }
    const RaceMachine machine{[&] { return std::llround(clock_ns); }, launch};
    const analysis::Decision decision =
        decide(run_races({pair}, small_plan(), settings, machine).solvers, settings.gate);
    found = decision.solvers.front();
    exit_code = decision.exit_code;
    seconds = clock_ns / 1e9;
  }

  Measurement measurement_of(const MeasuredCase& measured, std::size_t side, double ns) const {
    static std::map<std::string, std::shared_ptr<const Answer>> answers;
    Measurement measurement;
    if (!answers.contains(measured.id)) answers[measured.id] = std::make_shared<const Answer>(solve(measured.instance));
    measurement.answer = answers[measured.id];
    measurement.wall_ns = std::llround(ns);
    if (sides[side].alter) sides[side].alter(static_cast<int>(*small_plan().number_of(measured.id)), measurement);
    return measurement;
  }

  const analysis::Ratio& ratio() const { return found.changes.at(0).new_over_old; }
};

MadeUpRace raced(MadeUpRace race) {
  race.run();
  return race;
}

void step_back_and_forth(int /*number*/, Measurement& measurement) {
  const std::string& moves = measurement.answer->moves;
  measurement.answer = std::make_shared<const Answer>(Answer::of_moves((moves.front() == 'D' ? "DU" : "RL") + moves));
}

MadeUpSolver failing_once_with(Status status) {
  return {.alter = [=](int number, Measurement& measurement) {
    if (number == 17) measurement = Measurement::ended(status, "made up");
  }};
}

TEST(AbRace, TimesGiveTheVerdictAsSoonAsItIsSure) {
  for (const auto& [factor, verdict] : std::map<double, GateVerdict>{{0.97, GateVerdict::faster},
                                                                     {0.99, GateVerdict::same},
                                                                     {1.015, GateVerdict::same},
                                                                     {1.025, GateVerdict::slower}}) {
    const MadeUpRace race = raced({{MadeUpSolver{400e3}, {400e3 * factor}}});
    EXPECT_EQ(race.found.verdict, verdict);
    EXPECT_EQ(race.exit_code, verdict == GateVerdict::slower ? ExitCode::finding : ExitCode::done);
    EXPECT_NEAR(race.ratio().value, factor, 1e-5);
    EXPECT_NEAR(race.found.changes.at(0).means->at(kNew), 400e3 * factor, 10);
    EXPECT_EQ(race.found.race->instances, kInstancesInPlan);
    EXPECT_LT(race.seconds, 1);
  }
}

TEST(AbRace, LongSolvesGetEnoughLaunchesUnlessTheSecondsAreGiven) {
  MadeUpRace race = raced({.sides = {MadeUpSolver{650e6}, {2470e6}}, .layout_noise = 0.03});
  EXPECT_EQ(race.found.verdict, GateVerdict::slower);
  EXPECT_EQ(race.ratio().pairs, 6);
  EXPECT_LT(race.seconds, 20);

  race.settings.seconds = 3;
  race.run();
  EXPECT_EQ(race.ratio().pairs, 1);
  EXPECT_EQ(race.exit_code, ExitCode::could_not_finish);
}

TEST(AbRace, ItGoesPastTheUsualTimeOnlyToAvoidExit3AndOnlySoFar) {
  MadeUpRace race = raced({.sides = {MadeUpSolver{100e6}, {102e6}}, .layout_noise = 0.03});
  EXPECT_EQ(race.found.verdict, GateVerdict::unsure);
  EXPECT_EQ(race.exit_code, ExitCode::done);
  EXPECT_NEAR(race.seconds, kUsualSeconds, 1);

  race.settings.gate.strict = true;
  race.run();
  EXPECT_EQ(race.exit_code, ExitCode::could_not_finish);
  EXPECT_NEAR(race.seconds, kLongestSeconds, 1);

  race = raced({.sides = {MadeUpSolver{100e6}, {100e6}}, .layout_noise = 0.3});
  EXPECT_EQ(race.exit_code, ExitCode::done);
  EXPECT_GT(race.seconds, kUsualSeconds + 1);
  EXPECT_LE(race.ratio().interval->high, 1.1);
}

TEST(AbRace, OneInstanceThatIsNoLongerSolvedFails) {
  for (const Status status : {Status::wrong, Status::timeout, Status::memory, Status::crash, Status::unsupported}) {
    EXPECT_EQ(raced({{MadeUpSolver{}, failing_once_with(status)}}).exit_code, ExitCode::finding) << name_of(status);
    const MadeUpRace mended = raced({{failing_once_with(status), MadeUpSolver{}}});
    EXPECT_EQ(mended.exit_code, ExitCode::done) << name_of(status);
    EXPECT_EQ(mended.found.events.at(analysis::Event::newly_solved).instances, 1);
    EXPECT_EQ(mended.found.race->instances, kInstancesInPlan - 1);
  }
}

TEST(AbRace, AQuickerSolverWithLongerPathsIsWorse) {
  MadeUpRace race = raced({{MadeUpSolver{400e3, {}, false}, {100e3, step_back_and_forth, false}}});
  EXPECT_EQ(race.found.verdict, GateVerdict::worse);
  EXPECT_EQ(race.exit_code, ExitCode::finding);
  EXPECT_EQ(race.found.suboptimality.instances, kInstancesInPlan);

  std::swap(race.sides[kOld], race.sides[kNew]);
  race.settings.gate.metric = analysis::kSuboptimality;
  race.run();
  EXPECT_EQ(name_of(race.found.verdict, analysis::kSuboptimality), "better");
  EXPECT_EQ(race.found.suboptimality.means()[kNew], 1);
}

TEST(AbRace, ABusyMachineNeitherHidesFivePercentNorInventsAny) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    MadeUpRace race{.layout_noise = 0.02, .disturbed = 0.15, .seed = seed};
    EXPECT_EQ(raced(race).exit_code, ExitCode::done);
    race.sides[kNew].ns *= 1.05;
    EXPECT_EQ(raced(race).exit_code, ExitCode::finding);
  }
}

}  // namespace
}  // namespace gridbench::ab
