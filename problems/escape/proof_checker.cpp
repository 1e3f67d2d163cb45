// Checks a proof that a word is the smallest of the shortest. It searches for nothing, and shares no code with the
// solvers, not even the table of moves. docs/escape.md has the format.
//
// A claim of level r is a set that no word of at most r commands takes out. At level 0 that is any set with a member.
// Above, each command must take the set to one that holds a claim of the level below.
#include "problems/escape/proof_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"

namespace gridbench {
namespace {

class ProofChecker {
 public:
  ProofChecker(const Grid& board, TextInput& input) : board_(board), input_(input), after_(board.cell_count()) {
    const int side = board.rows();
    const auto is_inside = [&](int row, int col) { return row > 0 && col > 0 && row < side - 1 && col < side - 1; };
    for (int row = 0; row < side; ++row) {
      for (int col = 0; col < side; ++col) {
        if (!is_inside(row, col) || !board.is_free({row, col})) continue;
        const auto towards = [&](int next_row, int next_col) -> Person {
          if (!board.is_free({next_row, next_col})) return row * side + col;
          return is_inside(next_row, next_col) ? next_row * side + next_col : kOutside;
        };
        everyone_.push_back(row * side + col);
        after_[everyone_.back()] = {towards(row, col + 1), towards(row - 1, col), towards(row + 1, col),
                                    towards(row, col - 1)};
      }
    }
  }

  /// Throws BadInput for the first thing that does not hold.
  Answer check() {
    require(whole_line().starts_with("gridbench escape proof "), "this is not the start of a proof");
    require(line_ == "gridbench escape proof 1", "this proof's version is not 1; a newer gridbench may read it");
    require(whole_line() == board_line(), "this proof is for another board");
    next_line();
    require(next_word() == "answer", "the answer should be here");
    const std::string word(next_word());
    if (word == "impossible") {
      require(someone_is_walled_in(), "every free cell has a way out");
    } else {
      check_word(word);
    }
    const std::string last_line = fmt::format("end {:016x}", checksum_);
    require(whole_line() == last_line, "the end and the right checksum should be here");
    return word == "impossible" ? Answer::no_way() : Answer::of_moves(word);
  }

 private:
  using Person = std::uint16_t;  ///< The number of a cell, counted row by row.
  using People = std::vector<Person>;
  static constexpr Person kOutside = 0xFFFF;
  static constexpr std::string_view kLetters = "ENSW";

  /// The sets of one level, one after another.
  struct Claims {
    People members;
    std::vector<std::size_t> ends{0};

    std::size_t count() const { return ends.size() - 1; }
    std::span<const Person> numbered(std::size_t number) const {
      return std::span(members).subspan(ends[number - 1], ends[number] - ends[number - 1]);
    }
  };

  void check_word(const std::string& word) {
    require(word.find_first_not_of(kLetters) == std::string::npos, "the answer has a letter other than E, N, S and W");
    People inside = everyone_;
    for (std::size_t step = 0; step < word.size(); ++step) {
      const std::size_t chosen = kLetters.find(word[step]);
      const Claims above = std::exchange(claims_, {});
      next_line();
      require(next_word() == "level" && next_word() == std::to_string(word.size() - step - 1),
              "the next level should begin here");
      // No shorter word does it, and none that first differs here by a smaller command.
      if (step == 0) check_reason(everyone_);
      for (std::size_t command = 0; command < chosen; ++command) check_reason(moved(inside, command));
      inside = moved(inside, chosen);

      for (std::size_t number = 1; number <= above.count(); ++number) {
        next_line();
        for (std::size_t command = 0; command < kLetters.size(); ++command) {
          check_reason(moved(above.numbered(number), command));
        }
      }
    }
    require(inside.empty(), "the answer leaves someone inside");
  }

  /// The next word must show that `people` hold a claim of this level: an earlier one, or a new one that it picks.
  void check_reason(const People& people) {
    const std::string_view reason = next_word();
    if (const auto number = parse_number<std::size_t>(reason)) {
      require(*number >= 1 && *number <= claims_.count(), "there is no claim with this number yet");
      require(std::ranges::includes(people, claims_.numbered(*number)), "a set does not hold the claim that it names");
      return;
    }
    require(!people.empty(), "everyone gets out, where the proof says that someone stays");
    require(reason.size() == people.size(), "a new claim needs one mark for each member of its set");
    for (std::size_t index = 0; index < people.size(); ++index) {
      require(reason[index] == 'x' || reason[index] == '-', "a mark is neither x nor -");
      if (reason[index] == 'x') claims_.members.push_back(people[index]);
    }
    require(claims_.members.size() > claims_.ends.back(), "a new claim has no member");
    claims_.ends.push_back(claims_.members.size());
  }

  /// The distinct cells of those still inside, in rising order. It lasts until the next call.
  const People& moved(std::span<const Person> people, std::size_t command) {
    image_.clear();
    for (const Person person : people) {
      if (after_[person][command] != kOutside) image_.push_back(after_[person][command]);
    }
    std::ranges::sort(image_);
    image_.erase(std::unique(image_.begin(), image_.end()), image_.end());
    return image_;
  }

  /// Every step inside can be taken back, so those with a way out are those who can be reached from beside an exit.
  bool someone_is_walled_in() const {
    People reached;
    std::vector<bool> is_reached(after_.size());
    const auto reach = [&](Person person) {
      if (person == kOutside || is_reached[person]) return;
      is_reached[person] = true;
      reached.push_back(person);
    };
    for (const Person person : everyone_) {
      if (std::ranges::count(after_[person], kOutside) > 0) reach(person);
    }
    for (std::size_t done = 0; done < reached.size();) std::ranges::for_each(after_[reached[done++]], reach);
    return reached.size() < everyone_.size();
  }

  std::string board_line() const {
    std::string line = "board";
    for (int row = 0; row < board_.rows(); ++row) {
      line += ' ';
      for (int col = 0; col < board_.cols(); ++col) line += board_.is_free({row, col}) ? '0' : '1';
    }
    return line;
  }

  void next_line() {
    require(unread_.empty(), "this line goes on for too long");
    line_number_ = input_.line();
    line_ = input_.rest_of_line();
    require(input_.peek() != TextInput::kEnd, "the proof is cut short");
    input_.end_line();
    for (const unsigned char byte : line_) add_to_checksum(byte);
    add_to_checksum('\n');
    unread_ = line_;
  }

  std::string_view whole_line() {
    next_line();
    return std::exchange(unread_, {});
  }

  std::string_view next_word() {
    const std::string_view word = unread_.substr(0, unread_.find(' '));
    unread_.remove_prefix(std::min(word.size() + 1, unread_.size()));
    return word;
  }

  void add_to_checksum(unsigned char byte) { checksum_ = (checksum_ ^ byte) * 0x100000001B3; }

  void require(bool holds, const char* otherwise) const {
    if (!holds) throw bad_input_at(input_.name(), line_number_, otherwise);
  }

  const Grid& board_;
  TextInput& input_;
  std::vector<std::array<Person, 4>> after_;  ///< For each cell and command.
  People everyone_;
  People image_;
  Claims claims_;  ///< Of the level in hand.
  std::string line_;
  std::string_view unread_;
  std::int64_t line_number_ = 0;
  std::uint64_t checksum_ = 0xCBF29CE484222325;  ///< FNV-1a.
};

}  // namespace

ReadAnswer check_escape_proof(const Grid& board, TextInput& proofs) {
  try {
    proofs.never_give_up();  // What holds so far has an end.
    return {ProofChecker(board, proofs).check(), {}};
  } catch (const BadInput& fault) {
    // Only a proof's first line starts with this letter, so one bad proof does not spoil the next.
    proofs.give_up_after(TextInput::kMostIdleBytes, "the text after a fault in a proof");
    for (; proofs.peek() != 'g' && proofs.peek() != TextInput::kEnd; proofs.end_line()) {
      while (!proofs.at_line_end()) proofs.skip();
    }
    return {std::nullopt, fault.what()};
  }
}

}  // namespace gridbench
