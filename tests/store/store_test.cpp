// What is written into a results folder comes back whole, also after an interruption.
#include <gtest/gtest.h>

#include <fstream>

#include "base/scratch_folder.hpp"
#include "harness/store/results_folder.hpp"
#include "harness/store/saved_case.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench::testing {
namespace {

constexpr const char* kAwkwardText = "=1+1, \"quoted\"\r\n迷宫";

InstanceRecord record_named(const std::string& id, Problem problem = Problem::route) {
  InstanceRecord record;
  record.problem = problem;
  record.dataset = kAwkwardText;
  record.instance = id;
  record.rows = 3;
  record.cols = 4;
  for (const char* solver : {"one", "-two"}) {
    Row& row = record.runs.emplace_back();
    row.solver = solver;
    row.cost = 2.5;
    row.length = 2;
    row.wall_ns = 1234;
    row.answer_hash = ~std::uint64_t{0};
  }
  record.runs.back().status = Status::wrong;
  record.runs.back().reason = kAwkwardText;
  return record;
}

std::string rows_text(const InstanceRecord& record) {
  std::string text;
  RunsWriter().append_rows(record, text);
  return text;
}

/// Opens the folder as a run does, adds `records`, and returns those that were there.
std::vector<InstanceRecord> reopen(const std::filesystem::path& path, const std::vector<InstanceRecord>& records = {}) {
  std::vector<InstanceRecord> found;
  ResultsFolder folder(path);
  folder.open_rows([&](const InstanceRecord& record) { found.push_back(record); });
  for (const InstanceRecord& record : records) folder.append(rows_text(record));
  return found;
}

TEST(ResultsFolder, GivesBackItsRows) {
  const ScratchFolder scratch;
  const InstanceRecord written = record_named("a-1", Problem::named("terrain:moves=8"));
  EXPECT_TRUE(reopen(scratch.path(), {written}).empty());
  const InstanceRecord read = reopen(scratch.path()).at(0);
  EXPECT_EQ(read.problem, written.problem);
  EXPECT_EQ(read.dataset, kAwkwardText);
  EXPECT_EQ(read.runs.at(1).solver, "-two");
  EXPECT_EQ(read.runs.at(1).answer_hash, ~std::uint64_t{0});
  EXPECT_EQ(rows_text(read), rows_text(written));
}

TEST(ResultsFolder, LosesNoEarlierInstanceWhereverItIsCutShort) {
  const ScratchFolder scratch;
  const std::string first = RunsWriter().header() + rows_text(record_named("a-1"));
  const std::string second = rows_text(record_named("a-2"));
  for (std::size_t bytes = 0; bytes < second.size(); ++bytes) {
    std::ofstream(scratch.path() / kRunsFile) << first << second.substr(0, bytes);
    const std::vector<InstanceRecord> found = reopen(scratch.path());
    ASSERT_EQ(found.size(), 1U) << bytes;
    EXPECT_EQ(rows_text(found.front()), rows_text(record_named("a-1")));
  }
}

TEST(ResultsFolder, IsHeldByOneAtATime) {
  const ScratchFolder scratch;
  const ResultsFolder held(scratch.path());
  EXPECT_THROW(ResultsFolder{scratch.path()}, BadInput);
}

SavedCase saved_and_read(const Instance& instance, const Answer& expected, const Answer& actual) {
  const ScratchFolder scratch;
  SavedCase saved;
  saved.instance_id = "../a";
  saved.solver = "b/c";
  saved.status = Status::wrong;
  saved.instance = instance;
  saved.expected = expected;
  saved.actual = actual;
  write_saved_case(scratch.path(), saved);
  return read_saved_cases(scratch.path()).at(0);
}

TEST(SavedCase, KeepsAnyQueryCostsSourcesAndBothAnswers) {
  Instance query = instance_of(Problem::route, "2 3 000 010");
  query.start = {1, 0};
  const std::vector<std::tuple<Instance, Answer, Answer>> cases{
      {query, Answer::of_moves("URRD"), Answer::no_way()},
      {instance_of(Problem::named("terrain:moves=8"), "2 2 0 0 1 1  1 0.1 # 3"), Answer::of_moves("62"),
       Answer::of_moves("3")},
      {instance_of(Problem::field, "1 3 2  0 0 0 2  4 2.5 1"), Answer::of_field({0, 2.5, 0}),
       Answer::of_field({0, 3, 0})}};
  for (const auto& [instance, expected, actual] : cases) {
    const SavedCase read = saved_and_read(instance, expected, actual);
    EXPECT_EQ(read.instance.problem, instance.problem);
    EXPECT_EQ(hash_of(read.instance), hash_of(instance));
    EXPECT_EQ(read.expected, expected);
    EXPECT_EQ(read.actual, actual);
  }
}

}  // namespace
}  // namespace gridbench::testing
