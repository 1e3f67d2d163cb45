// No pruning rule, engine, vector target or number of threads may change the word that `bitset-bfs` finds.
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "solvers/escape/parts/failure_exchange.hpp"
#include "solvers/escape/parts/failure_index.hpp"
#include "solvers/escape/parts/position_set.hpp"
#include "solvers/vector_target.hpp"
#include "tests/escape/boards.hpp"

namespace gridbench::testing {
namespace {

struct Solved {
  Instance board;
  Answer answer;
};

std::vector<Solved> solved_plainly(const std::vector<Instance>& boards) {
  std::vector<Solved> solved;
  solved.reserve(boards.size());
  for (const Instance& board : boards) solved.push_back({board, solve("bitset-bfs", board)});
  return solved;
}

const std::vector<Solved>& small_boards() {
  static const std::vector<Solved> solved = [] {
    std::vector<Instance> boards;
    for (int side = 3; side <= 8; ++side) std::ranges::copy(boards_of_every_family(side, 16), back_inserter(boards));
    return solved_plainly(boards);
  }();
  return solved;
}

/// Returns the nodes expanded.
std::uint64_t expect_same_words(const std::string& label, const std::vector<Solved>& boards, int threads = 1) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
  const SolveFunction solver = escape_solver(label);
  Workspace workspace;
  std::uint64_t expanded = 0;
  for (const auto& [board, answer] : boards) {
    const Answer found = solve(solver, board, workspace, {.threads = threads});
    EXPECT_EQ(found.moves, answer.moves) << label << " on\n" << format_case(board);
    EXPECT_EQ(found.length, answer.length) << label << " on\n" << format_case(board);
    EXPECT_LE(workspace.bounds().lower.value_or(answer.length), answer.length) << label;
    EXPECT_GE(workspace.bounds().upper.value_or(answer.length), answer.length) << label;
    expanded += workspace.expanded();
  }
  return expanded;
}

/// `label` with each combination of the rules on and off.
std::vector<std::string> combinations(const std::string& label, const std::vector<std::string>& rules) {
  std::vector<std::string> labels{label};
  for (const std::string& rule : rules) {
    for (std::size_t index = labels.size(); index-- > 0;) labels.push_back(labels[index] + ":" + rule + "=off");
  }
  return labels;
}

template <class Check>
void on_every_vector_target(Check check) {
  for (const std::string& target : available_vector_targets()) {
    SCOPED_TRACE(target);
    force_vector_target(target);
    check();
  }
  force_vector_target(available_vector_targets().front());
}

TEST(PruningRules, KeepTheWordInEveryCombination) {
  for (const auto& labels :
       {combinations("idastar-pairs", {"pairs", "table"}), combinations("auto", {"pairs"}),
        combinations("auto:engine=shifted:lazy=off", {"pairs", "triples", "learn", "shrink"}),
        combinations("auto:engine=shifted", {"crowd"}), combinations("auto:engine=numbered:lazy=off", {"triples"}),
        combinations("auto:engine=matrix", {"crowd", "pairs"})}) {
    for (const std::string& label : labels) expect_same_words(label, small_boards());
  }
}

TEST(PruningRules, EachCutTheSearch) {
  const auto expanded = [](const std::string& rules) {
    return expect_same_words("auto:engine=shifted:lazy=off" + rules, small_boards());
  };
  EXPECT_LT(expanded(":learn=off:triples=off"), expanded(":learn=off:triples=off:pairs=off"));
  EXPECT_LT(expanded(":learn=off"), expanded(":learn=off:triples=off"));
  EXPECT_LT(expanded(":shrink=off"), expanded(":learn=off"));
}

TEST(Threads, KeepTheWord) {
  for (const int threads : {2, 5}) expect_same_words("auto:engine=shifted:lazy=off", small_boards(), threads);
  expect_same_words("auto:engine=numbered:lazy=off", small_boards(), 2);
}

TEST(MiddlingBoards, GetThePlainMethodsWordFromEveryEngineAndVectorTarget) {
  std::vector<Solved> boards;
  for (const int side : {9, 10, 11}) {
    for (const Instance& board : boards_of_every_family(side, 4))
      boards.push_back({board, solve("idastar-pairs", board)});
  }
  expect_same_words("auto:engine=numbered", boards);
  expect_same_words("auto", boards, 3);
  on_every_vector_target([&] {
    expect_same_words("auto", small_boards());
    expect_same_words("auto", boards);
  });
}

/// All walls but for a random patch around `centre`, and a corridor from there to the nearer of east and west.
Instance patch_around(int side, Cell centre, std::mt19937_64& random) {
  Grid grid(side, side, Grid::Fill::walls);
  for (int row = centre.row - 2; row <= centre.row + 1; ++row) {
    for (int col = centre.col - 2; col <= centre.col + 1; ++col) {
      if (grid.contains({row, col}) && random() % 4 != 0) grid.set_free({row, col});
    }
  }
  for (Cell cell = centre; grid.contains(cell); cell.col += 2 * centre.col < side ? -1 : 1) grid.set_free(cell);
  return make_instance(Problem::escape, grid);
}

/// A corridor of that many cells, which winds in from the top left of a large board.
Instance corridor_of(int cells) {
  constexpr int kSide = 40;
  Grid grid(kSide, kSide, Grid::Fill::walls);
  Cell cell{0, 1};
  for (int count = 0; count <= cells; ++count) {
    grid.set_free(cell);
    const int step = cell.row % 4 == 1 ? 1 : -1;
    const bool along = cell.row % 2 == 1 && !on_outer_ring(grid, {cell.row, cell.col + step});
    cell = along ? Cell{cell.row, cell.col + step} : Cell{cell.row + 1, cell.col};
  }
  return make_instance(Problem::escape, grid);
}

TEST(WordBoundaries, AreReachedCorrectlyByNumberedSets) {
  std::vector<Solved> boards;
  for (const int cells : {63, 64, 128, 511, 512}) {
    boards.push_back({corridor_of(cells), solve("idastar", corridor_of(cells))});
    ASSERT_EQ(boards.back().answer.length, cells);
  }
  expect_same_words("auto", boards);
  expect_same_words("auto:lazy=off:triples=off", boards, 2);
}

// Sides 10 and 18 fill their last word exactly, and 13, 15 and 21 are the largest for their numbers of words.
TEST(WordBoundaries, AreCrossedAndReachedCorrectly) {
  std::mt19937_64 random(1);
  std::vector<Instance> boards;
  for (const int side : {10, 11, 13, 14, 15, 16, 18, 19, 21}) {
    const int inner = side - 2;
    for (int repeat = 0; repeat < 2; ++repeat) {
      for (int end = 64; end < inner * inner + 64; end += 64) {
        const int place = std::min(end, inner * inner) - 1;
        boards.push_back(patch_around(side, {place / inner + 1, place % inner + 1}, random));
      }
    }
  }
  const std::vector<Solved> solved = solved_plainly(boards);
  ASSERT_GT(std::ranges::count_if(solved, [](const Solved& one) { return one.answer.length > 0; }), 30);
  for (const char* label : {"idastar-pairs", "auto", "auto:engine=shifted:lazy=off", "auto:engine=numbered"}) {
    expect_same_words(label, solved);
  }
}

using Set = escape::PositionSet<3>;
constexpr int kPlaces = 192;

Set random_set(int draws, std::mt19937_64& random) {
  Set set;
  for (int draw = 0; draw < draws; ++draw) set.insert(static_cast<int>(random() % kPlaces));
  return set;
}

TEST(FailureIndex, FindsASubsetJustWhenAScanDoes) {
  on_every_vector_target([] {
    std::mt19937_64 random(1);
    escape::FailureIndex index(kPlaces, 16 * kMebibyte, std::pmr::new_delete_resource());
    std::vector<Set> stored;
    for (int count = 0; count < 3000; ++count) {
      stored.push_back(random_set(count % 10 == 0 ? 64 : 4 + count % 5, random));
      index.insert(stored.back().words, 7);
    }
    int hits = 0;
    for (int count = 0; count < 400; ++count) {
      const Set set = random_set(count % 60, random) | (count % 4 == 0 ? stored[5 * count] : Set{});
      Set found;
      ASSERT_FALSE(index.find(set.words, set.words, 6, found.words));
      const bool hit = index.find(set.words, random_set(20, random).words, 7, found.words);
      ASSERT_EQ(hit, std::ranges::any_of(stored, [&](const Set& one) { return one.is_subset_of(set); }));
      ASSERT_TRUE(!hit || (found.is_subset_of(set) && std::ranges::count(stored, found) > 0));
      hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 100);
    EXPECT_LT(hits, 400);
  });
}

TEST(FailureIndex, ChoosesTheSubsetWithTheFewestMembersThatAreNotPreferred) {
  on_every_vector_target([] {
    std::mt19937_64 random(2);
    escape::FailureIndex index(kPlaces, kMebibyte, std::pmr::new_delete_resource());
    std::vector<Set> stored(500);  // They fit one block.
    for (Set& one : stored) {
      one = random_set(2 + static_cast<int>(random() % 6), random);
      index.insert(one.words, 1);
    }
    const auto size_of = [](const Set& set) {
      int size = 0;
      set.for_each([&](int) { ++size; });
      return size;
    };
    for (int count = 0; count < 200; ++count) {
      const Set set = random_set(kPlaces / 2, random) | stored[count];
      const Set preferred = random_set(count, random);
      const auto cost = [&](const Set& one) {
        return std::tuple(!one.is_subset_of(set), size_of(one.without(preferred)), size_of(one));
      };
      Set found;
      ASSERT_TRUE(index.find(set.words, preferred.words, 1, found.words));
      ASSERT_EQ(cost(found), cost(std::ranges::min(stored, {}, cost)));
    }
  });
}

TEST(FailureIndex, KeepsItsSmallestAndLatestSetsWhenMemoryRunsOut) {
  constexpr std::size_t kBytes = 64 * 1024;
  Workspace workspace;
  workspace.begin({.memory_bytes = kBytes});
  escape::FailureIndex index(kPlaces, kBytes, workspace.heap());
  const auto is_known = [&](const Set& set) {
    Set found;
    return index.find(set.words, set.words, 1, found.words) && found == set;
  };
  std::mt19937_64 random(1);
  const Set smallest = random_set(6, random);
  index.insert(smallest.words, 1);
  for (int count = 0; count < 20000; ++count) {
    const Set set = random_set(14, random);
    index.insert(set.words, 1);
    ASSERT_TRUE(is_known(set));
  }
  EXPECT_TRUE(is_known(smallest));
}

TEST(FailureExchange, GivesEachThreadTheOthersLatestFailures) {
  using Exchange = escape::FailureExchange<int>;
  Exchange exchange(3, std::pmr::new_delete_resource());
  std::array<std::uint64_t, 2> cursors{};
  const auto trade = [&](int thread, const std::vector<int>& own) {
    std::pmr::vector<Exchange::Failure> batch;
    for (const int positions : own) batch.push_back({positions});
    exchange.trade(batch, cursors[thread]);
    std::vector<int> received(batch.size());
    std::ranges::transform(batch, received.begin(), &Exchange::Failure::positions);
    return received;
  };
  EXPECT_EQ(trade(0, {1, 2}), std::vector<int>{});
  EXPECT_EQ(trade(1, {3}), (std::vector{1, 2}));
  EXPECT_EQ(trade(0, {4, 5, 6, 7}), std::vector{3});
  EXPECT_EQ(trade(1, {}), (std::vector{5, 6, 7}));
}

}  // namespace
}  // namespace gridbench::testing
