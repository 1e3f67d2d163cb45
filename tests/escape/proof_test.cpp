// The checker accepts the proofs that `auto` writes, and none of a wrong answer.
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/text_input.hpp"
#include "problems/cases/case_reader.hpp"
#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "solvers/escape/parts/proof_writer.hpp"
#include "tests/escape/boards.hpp"
#include "tests/escape/resealed.hpp"

namespace gridbench::testing {
namespace {

std::string proof_of(const Instance& board, std::string_view settings = "", const Limits& limits = {}) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, limits.threads);
  Workspace workspace;
  workspace.begin(limits);
  std::string proof;
  prepare_proving(Problem::escape, settings)(board, workspace, [&](std::string_view piece) { proof += piece; });
  return proof;
}

ReadAnswer shown_by(std::string_view proof, const Instance& board) {
  TextInput input = TextInput::of_text("proof", proof);
  return rules_of(Problem::escape).proven_answer(board, input);
}

Instance board_in(std::string_view text) {
  return read_cases(TextInput::of_text("board", text), Problem::escape)->next().value().instance;
}

void expect_proof(const Instance& board, const Answer& answer, std::string_view settings, const Limits& limits = {}) {
  const ReadAnswer shown = shown_by(proof_of(board, settings, limits), board);
  EXPECT_TRUE(shown.answer == answer) << settings << ": " << shown.fault << "\n" << format_case(board);
}

TEST(EscapeProof, EveryEngineAndRuleProvesTheWordOfPlainSearch) {
  for (int side = 1; side <= 7; ++side) {
    for (const Instance& board : boards_of_every_family(side, 4)) {
      const Answer answer = solve("bitset-bfs", board);
      for (const char* settings : {"", "engine=numbered", "engine=matrix", "lazy=off", "learn=off", "shrink=off",
                                   "crowd=off", "pairs=off:triples=off"}) {
        expect_proof(board, answer, settings);
      }
    }
  }
}

TEST(EscapeProof, SeveralThreadsOrLittleMemoryStillGiveAProof) {
  for (int seed = 0; seed < 3; ++seed) {
    const Instance board = generated("random", 12, 0.3, seed);
    const Answer answer = solve("auto", board);
    expect_proof(board, answer, "lazy=off", {.threads = 4});
    expect_proof(board, answer, "lazy=off:engine=numbered", {.threads = 2});
    expect_proof(board, answer, "", {.memory_bytes = 4 * kMebibyte});
  }
}

/// The plainest search, with a rule that may be planted in it: "one command frees at most one person".
/// That overlooks those who leave together or are joined at a wall.
class PlantedSearch {
 public:
  PlantedSearch(const Instance& board, bool is_planted) : grid_(*board.grid), is_planted_(is_planted) {
    for (int length = 0; !search(starting_positions(grid_), length);) ++length;
  }

  const std::string& word() const { return word_; }

  std::string proof() const {
    Workspace workspace;
    workspace.begin();
    std::string text;
    const ProofSink sink = [&](std::string_view piece) { text += piece; };
    const auto find_core = [&](int /*thread*/, std::span<escape::Place> members, int moves_left) -> std::size_t {
      return cuts(members.size(), moves_left) ? moves_left + 1 : members.size();
    };
    escape::write_proof({grid_, sink}, escape::Board(grid_, workspace), Answer::of_moves(word_), find_core, 1,
                        workspace);
    return text;
  }

 private:
  bool cuts(std::size_t people, int moves_left) const {
    return (is_planted_ || moves_left == 0) && std::cmp_greater(people, moves_left);
  }

  bool search(const std::vector<Cell>& positions, int moves_left) {
    if (positions.empty()) return true;
    if (cuts(positions.size(), moves_left)) return false;
    for (const Move& move : kEscapeMoves) {
      word_ += move.letter;
      if (search(positions_after(grid_, positions, move.letter), moves_left - 1)) return true;
      word_.pop_back();
    }
    return false;
  }

  const Grid& grid_;
  bool is_planted_;
  std::string word_;
};

TEST(EscapeProof, TheProofOfAnUnsoundPruningRuleIsRefused) {
  int wrong_words = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Instance board = generated("random", 5, 0.3, seed);
    const PlantedSearch sound(board, false);
    EXPECT_TRUE(shown_by(sound.proof(), board).answer == Answer::of_moves(sound.word())) << format_case(board);
    const PlantedSearch planted(board, true);
    if (planted.word() == sound.word()) continue;
    ++wrong_words;
    EXPECT_FALSE(replay_fault(board, Answer::of_moves(planted.word()))) << "a replay cannot tell";
    EXPECT_NE(shown_by(planted.proof(), board).fault.find("everyone gets out"), std::string::npos)
        << format_case(board);
  }
  EXPECT_GE(wrong_words, 10);
}

TEST(EscapeProof, NoOtherWordHasAProof) {
  const Instance board = board_in("4\n1101\n0000\n1001\n1011\n");
  const Answer right = solve("bitset-bfs", board);
  int valid_words = 0;
  for (int length = 0; length <= right.length + 1; ++length) {
    for (escape::PackedWord packed = 0; packed < 1U << (2 * length); ++packed) {
      const Answer answer = Answer::of_moves(escape::unpacked(packed, length));
      valid_words += replay_fault(board, answer) ? 0 : 1;
      Workspace workspace;
      workspace.begin();
      std::string proof;
      const ProofSink sink = [&](std::string_view piece) { proof += piece; };
      escape::write_plain_proof({*board.grid, sink}, escape::Board(*board.grid, workspace), answer, workspace);
      EXPECT_EQ(shown_by(proof, board).answer.has_value(), answer == right) << answer.moves;
    }
  }
  EXPECT_GE(valid_words, 10);
}

constexpr std::string_view kBoard = "4\n1101\n1001\n1011\n1111\n";
/// The example of docs/escape.md.
constexpr std::string_view kProof = R"(gridbench escape proof 1
board 1101 1001 1011 1111
answer NEN
level 2 --x 1
level 1
x x 1 1
level 0 x
x x 2 2
1 3 2 3
end a3b5a6197c99d717
)";

TEST(EscapeProof, EachFlawIsNamedEvenUnderTheRightChecksum) {
  const Instance board = board_in(kBoard);
  EXPECT_TRUE(shown_by(kProof, board).answer == Answer::of_moves("NEN"));
  const std::string_view levels = kProof.substr(kProof.find("answer"), kProof.find("end") - kProof.find("answer"));
  struct Flaw {
    std::string_view right, wrong, fault;
  };
  for (const auto& [right, wrong, fault] :
       std::vector<Flaw>{{"proof 1", "proof 2", "proof:1: this proof's version is not 1"},
                         {"1011 1111", "1011 1110", "proof:2: this proof is for another board"},
                         {"NEN", "nEN", "proof:3: the answer has a letter other than"},
                         {"NEN", "NEN N", "proof:3: this line goes on"},
                         {"NEN", "NENN", "proof:4: the next level should begin"},
                         {levels, "answer impossible\n", "every free cell has a way out"},
                         {levels, "answer\n", "the answer leaves someone inside"},
                         {"--x 1", "--x", "proof:4: a new claim needs one mark"},
                         {"--x 1", "--x 0", "proof:4: there is no claim"},
                         {"--x 1", "--x 2", "proof:4: there is no claim"},
                         {"--x 1", "--- 1", "proof:4: a new claim has no member"},
                         {"--x 1", "-?x 1", "proof:4: a mark is neither"},
                         {"--x 1", "x-- 1", "proof:4: a set does not hold"},
                         {"x x 1 1", "x x 1 2", "proof:6: a set does not hold"},
                         {"1 3 2 3\n", "", "proof:9: a new claim needs one mark"},
                         {"1 3 2 3\n", "1 3 2 3\n1 3 2 3\n", "proof:10: the end and the right checksum"}}) {
    std::string proof(kProof);
    const ReadAnswer shown = shown_by(resealed(proof.replace(proof.find(right), right.size(), wrong)), board);
    EXPECT_FALSE(shown.answer) << wrong;
    EXPECT_NE(shown.fault.find(fault), std::string::npos) << wrong << " gives " << shown.fault;
  }
}

TEST(EscapeProof, AProofThatIsCutShortOrAlteredAnywhereNeverPasses) {
  for (const Instance& board :
       {board_in(kBoard), generated("random", 6, 0.3, 1), board_in("3\n111\n101\n111\n"), board_in("2\n00\n00\n")}) {
    const std::string proof = proof_of(board);
    const Answer right = shown_by(proof, board).answer.value();
    for (std::size_t place = 0; place < proof.size(); ++place) {
      EXPECT_FALSE(shown_by(proof.substr(0, place), board).answer) << place;
      EXPECT_FALSE(shown_by(std::string(proof).erase(place, 1), board).answer) << place;
      for (const char byte : std::string_view("012x-ENSW \n")) {
        if (byte == proof[place]) continue;
        EXPECT_FALSE(shown_by(std::string(proof).insert(place, 1, byte), board).answer) << place;
        const std::string altered = std::string(proof).replace(place, 1, 1, byte);
        EXPECT_FALSE(shown_by(altered, board).answer) << altered;
        EXPECT_TRUE(shown_by(resealed(altered), board).answer.value_or(right) == right) << altered;
      }
    }
  }
}

TEST(EscapeProof, AProofForAnotherBoardNeverPasses) {
  const Instance board = generated("random", 7, 0.3, 1);
  const std::string proof = proof_of(board);
  for (int cell = 0; cell < 49; ++cell) {
    std::string text = format_case(board);
    text[2 + cell / 7 * 8 + cell % 7] ^= 1;
    const Instance other = board_in(text);
    EXPECT_FALSE(shown_by(proof, other).answer) << text;

    // Under that board's name it passes only where its answer is still right.
    std::string forged = proof;
    forged[proof.find("board ") + 6 + cell / 7 * 8 + cell % 7] ^= 1;
    const ReadAnswer shown = shown_by(resealed(forged), other);
    EXPECT_TRUE(!shown.answer || shown.answer == solve("bitset-bfs", other)) << text;
  }
}

}  // namespace
}  // namespace gridbench::testing
