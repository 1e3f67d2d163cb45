// The calls of gridbench/library.hpp, from a host that has threads, signal handlers and children of its own.
#include "gridbench/library.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>

#include "base/scratch_folder.hpp"
#include "gridbench/arrays.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::vector<Instance> mazes(std::int64_t count, Problem problem = Problem::route) {
  return generate({.problem = problem, .family = "random", .rows = 12, .cols = 12, .count = count}).instances;
}

Caller caller_with(const std::string& name, const SolveFunction& function) {
  return {.extensions = {.solvers = {{name, "", {Problem::route}, without_options(function)}}}};
}

Answer never_ends(const Instance& /*instance*/, Context& /*context*/) {
  for (;;) pause();
}

/// The handler of each signal, and whether this thread blocks it.
std::vector<std::pair<void (*)(int), int>> signal_state() {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  std::vector<std::pair<void (*)(int), int>> state;
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) == 0) state.emplace_back(action.sa_handler, sigismember(&blocked, number));
  }
  return state;
}

/// Every test runs in an empty folder, beside a thread that allocates and solves. It must leave no trace in the host.
class Host : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = fs::temp_directory_path() / "gridbench-test-XXXXXX";
    fs::current_path(folder_ = mkdtemp(name.data()));
    setenv("XDG_CACHE_HOME", (folder_ / "cache").c_str(), 1);
    for (const int number : {SIGINT, SIGTERM, SIGCHLD, SIGCONT}) std::signal(number, [](int) {});
    signals_ = signal_state();
    own_child_ = fork();
    if (own_child_ == 0) _exit(7);
    neighbour_ = std::jthread([](const std::stop_token& stop) {
      // Large enough for the solver to look at the time, and so for an interruption of a call to reach it.
      Grid grid(300, 300);
      for (int row = 1; row < 299; row += 2) {
        for (int col = 0; col < 299; ++col) grid.set_wall({row, row % 4 == 1 ? col : col + 1});
      }
      const Instance instance = make_instance(Problem::route, grid);
      for (; !stop.stop_requested(); std::this_thread::sleep_for(5ms)) EXPECT_NO_THROW(solve(instance));
    });
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
  }

  void TearDown() override {
    neighbour_ = {};
    EXPECT_EQ(testing::internal::GetCapturedStderr() + testing::internal::GetCapturedStdout(), "");
    EXPECT_TRUE(signal_state() == signals_);
    int status = 0;
    EXPECT_EQ(waitpid(own_child_, &status, 0), own_child_);
    EXPECT_EQ(WEXITSTATUS(status), 7);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a process is left";
    EXPECT_FALSE(fs::exists("results"));
    fs::current_path(folder_.parent_path());
    fs::remove_all(folder_);
  }

 private:
  fs::path folder_;
  std::vector<std::pair<void (*)(int), int>> signals_;
  pid_t own_child_ = 0;
  std::jthread neighbour_;
};

TEST_F(Host, ASeedMakesItsInstanceAgain) {
  GenerateRequest request{
      .problem = Problem::octile, .family = "rooms", .rows = 20, .cols = 30, .count = 3, .queries = 2};
  const GenerateResult all = generate(request);
  ASSERT_EQ(all.instances.size(), 6U);
  EXPECT_EQ(all.instances[4].grid, all.instances[5].grid);
  EXPECT_NE(*all.instances[0].grid, *all.instances[5].grid);
  request.seed = all.seeds[5];
  const Instance again = generate(request).instances[1];
  EXPECT_EQ(*again.grid, *all.instances[5].grid);
  EXPECT_EQ(again.goal, all.instances[5].goal);
}

TEST_F(Host, ADatasetComesBackFromItsFileAndCanReplaceIt) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "a.npz";
  Dataset made = generate({.family = "braided", .rows = 9, .cols = 11, .count = 40, .ends = "random", .answers = true});
  save_dataset(path, made);
  const Dataset loaded = load_dataset(path);
  EXPECT_EQ(loaded.answers, made.answers);
  EXPECT_EQ(loaded.seeds, made.seeds);
  EXPECT_EQ(loaded.family, "braided:ends=random");
  EXPECT_EQ(case_arrays(loaded.instances).at("walls").bytes, case_arrays(made.instances).at("walls").bytes);
  save_dataset(path, {made.instances});
  made.answers[7] = Answer::no_way();
  EXPECT_THROW(save_dataset(path, made), std::invalid_argument);
  EXPECT_TRUE(load_dataset(path).answers.empty());
}

TEST_F(Host, SolveKeepsTheOrderAndGoesOnAfterAFailure) {
  const std::vector<Instance> instances = mazes(1500);
  const std::vector<Solution> solutions = solve(instances, {.solver = "bfs", .resources = {.jobs = 3}});
  ASSERT_EQ(solutions.size(), instances.size());
  for (std::size_t index = 0; index < instances.size(); ++index)
    EXPECT_EQ(solutions[index].answer, solve(instances[index]));

  const Caller caller = caller_with("mine", [&](const Instance& instance, Context&) {
    if (*instance.grid == *instances[1].grid) std::abort();
    return solve(instance);
  });
  const std::vector<Solution> mine = solve(std::span(instances).first(3), {.solver = "mine"}, caller);
  EXPECT_EQ(mine[1].status, Status::crash);
  EXPECT_EQ(mine[2].answer, solutions[2].answer);
}

TEST_F(Host, CheckGivesAVerdictForEachAnswer) {
  const std::vector<Instance> open(4, make_instance(Problem::route, Grid(2, 2)));
  const std::vector answers{Answer::of_moves("DR"), Answer::of_moves("DUDR"), Answer::of_moves("DD"), Answer::no_way()};
  const std::vector<CheckedAnswer> exact = check(open, answers);
  EXPECT_EQ(exact[0].checked, Checked::proof);
  EXPECT_EQ(std::ranges::count(exact, Status::wrong, &CheckedAnswer::status), 3);
  EXPECT_EQ(exact[1].cost, 4);
  EXPECT_EQ(exact[1].best_cost, 2);
  const std::vector<CheckedAnswer> inexact = check(open, answers, {.exact = false});
  EXPECT_EQ(inexact[1].status, Status::ok);
  EXPECT_EQ(inexact[1].suboptimality, 2);
  EXPECT_EQ(inexact[2].status, Status::wrong);
}

TEST_F(Host, RunJudgesInstancesInMemoryWithProgramsAndFunctions) {
  const std::vector<Instance> instances = mazes(3);
  Caller caller = caller_with("stuck", never_ends);
  std::string messages;
  Caller::Progress progress;
  caller.on_message = [&](const std::string& message) { messages += message; };
  caller.on_progress = [&, host = std::this_thread::get_id()](const Caller::Progress& now) {
    EXPECT_EQ(std::this_thread::get_id(), host);
    progress = now;
  };
  const RunResult result = run({.instances = std::span(instances).first(2),
                                .solvers = {{"bfs", "stuck"}, {{"lazy", "echo -1"}}},
                                .resources = {.timeout_seconds = 1, .jobs = 2},
                                .repeat = 1},
                               caller);
  ASSERT_EQ(result.rows.size(), 6U);
  for (const RunRow& row : result.rows) {
    EXPECT_EQ(row.status, row.solver == "bfs" ? Status::ok : row.solver == "lazy" ? Status::wrong : Status::timeout);
    EXPECT_TRUE(row.solver != "bfs" || row.cost == solve(instances[row.instance]).length);
  }
  EXPECT_EQ(result.findings, 2);
  EXPECT_NE(result.summary.find("stuck"), std::string::npos);
  EXPECT_NE(messages.find("lazy is wrong"), std::string::npos);
  EXPECT_EQ(progress.done, 2);
  EXPECT_EQ(progress.total, 2);

  // Nothing of that call is left in the next.
  EXPECT_EQ(run({.instances = instances, .solvers = {{"bfs"}}, .out = "kept"}).findings, 0);
  EXPECT_TRUE(fs::exists("kept/report.html"));
  EXPECT_THROW(run({.instances = instances, .solvers = {{"bfs"}}, .out = "kept"}), std::invalid_argument);
}

TEST_F(Host, StressReturnsAShrunkFailure) {
  const Caller caller = caller_with("mine", [](const Instance& instance, Context&) {
    return instance.grid->rows() >= 7 ? Answer::no_way() : solve(instance);
  });
  const StressResult result = stress({.solvers = {{"mine"}}, .seconds = 100}, caller);
  ASSERT_EQ(result.failures.size(), 1U);
  EXPECT_EQ(*result.failures[0].instance.grid, Grid(7, 1));
  EXPECT_EQ(result.failures[0].expected, Answer::of_moves("DDDDDD"));

  const StressResult clean = stress({.solvers = {{"mine"}}, .count = 50, .max_size = 6}, caller);
  EXPECT_TRUE(clean.failures.empty());
  EXPECT_EQ(clean.by_solver.at("mine").tried, 50);
}

TEST_F(Host, ACallbackOrAnotherThreadStopsACall) {
  const std::vector<Instance> instances = mazes(2);
  Caller caller = caller_with("stuck", never_ends);
  caller.on_progress = [](const Caller::Progress&) { throw std::domain_error("Ctrl-C"); };
  EXPECT_THROW(solve(instances, {.solver = "stuck"}, caller), std::domain_error);

  const RunRequest request{.instances = instances, .solvers = {{"stuck"}}, .resources = {.timeout_seconds = 1000}};
  const std::vector<std::function<void()>> endless_calls{
      [&] { run(request, caller); }, [&] { stress({.seconds = 1000, .max_size = 5}, caller); },
      [&] { generate({.family = "perfect", .rows = 99, .cols = 99, .count = 1'000'000'000}, caller); }};
  for (const auto& call : endless_calls) {
    std::stop_source source;
    caller.stop = source.get_token();
    caller.on_progress = [&](const Caller::Progress&) { std::jthread([&] { source.request_stop(); }); };
    EXPECT_THROW(call(), Cancelled);
  }
  EXPECT_EQ(solve(instances).size(), 2U);
}

TEST_F(Host, SeveralThreadsCallAtOnce) {
  std::vector<std::future<std::size_t>> calls;
  for (const int count : {2, 3, 4}) {
    calls.push_back(std::async(std::launch::async, [count] {
      const std::vector<Instance> instances = mazes(count);
      return run({.instances = instances, .solvers = {{"bfs"}}, .repeat = 1}).rows.size();
    }));
  }
  for (std::size_t place = 0; place < calls.size(); ++place) EXPECT_EQ(calls[place].get(), place + 2);
}

TEST_F(Host, ABadRequestIsRefused) {
  std::vector<Instance> instances = mazes(2);
  EXPECT_THROW(generate({.family = "random"}), std::invalid_argument);
  EXPECT_THROW(generate({.family = "random", .rows = 3, .cols = 3, .density = 2}), std::invalid_argument);
  EXPECT_THROW(solve(instances, {.solver = "nobody"}), std::invalid_argument);
  EXPECT_THROW(solve(instances, {.resources = {.jobs = 0}}), std::invalid_argument);
  EXPECT_THROW(check(instances, std::vector<Answer>()), std::invalid_argument);
  EXPECT_THROW(run({}), std::invalid_argument);
  EXPECT_THROW(run({.instances = instances, .resources = {}}), std::invalid_argument);
  EXPECT_THROW(stress({.seconds = -1}), std::invalid_argument);
  instances[1].problem = Problem::octile;
  EXPECT_THROW(solve(instances), std::invalid_argument);
  instances[0].goal = {12, 0};
  EXPECT_THROW(solve(std::span(instances).first(1)), std::invalid_argument);
}

TEST_F(Host, AProblemOfItsOwnIsJudgedByItsReference) {
  const Problem knight = load_problem(GRIDBENCH_SOURCE_DIR "/examples/knight");
  const std::vector<Instance> instances =
      generate({.problem = knight, .family = "random", .rows = 5, .cols = 5, .count = 2}).instances;
  const std::vector answers{solve(instances).front().answer, Answer::of_text("12345\n")};
  const std::vector<CheckedAnswer> checked = check(instances, answers);
  EXPECT_EQ(checked[0].checked, Checked::reference);
  EXPECT_EQ(checked[1].status, Status::wrong);
}

}  // namespace
}  // namespace gridbench
