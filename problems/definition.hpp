// What any problem is. The harness sees a problem only through this, so a new one is a folder and a line in list.inc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridbench/options.hpp"
#include "gridbench/problem.hpp"
#include "problems/rules.hpp"
#include "problems/traits.hpp"

namespace gridbench {

struct InputFormat;

/// Answers as text. White space is free, as in a contest; every token must be right.
struct AnswerFormat {
  std::string (*write)(const Instance& instance, const Answer& answer);
  /// All of `text` as one answer.
  ReadAnswer (*read)(const Instance& instance, std::string_view text);
  /// Cuts the answers to `instances` apart, so that a bad one does not spoil the next. There is a piece for each
  /// instance, which is empty if the text ends early, and then one for all that is left.
  std::vector<std::string_view> (*split)(const std::vector<Instance>& instances, std::string_view text);
  /// What stands between two answers in a file.
  std::string_view between = {};
};

/// What there is to draw of an answer: one trail, a field, or else a frame for each of some steps.
struct Illustration {
  struct Frame {
    std::string step;
    std::vector<Cell> positions;
  };

  std::string answer_in_words;
  std::string note;
  std::optional<std::pair<Cell, Cell>> ends;
  /// From the start up to the first move that cannot be made, which leads to `fault`.
  std::vector<Cell> trail;
  std::optional<Cell> fault;
  std::vector<Frame> frames;
};

enum class CheckerKind { icpc, testlib };

/// What another judge needs, to run a problem's tests without gridbench.
struct Packaging {
  /// The user's programs. Each is empty where there is none.
  std::filesystem::path reference = {};
  std::filesystem::path validator = {};
  std::filesystem::path checker = {};
  CheckerKind checker_kind = CheckerKind::icpc;
  /// For a built-in problem with several right answers: the source of a checker in Python.
  std::string_view checker_script = {};
};

struct ProblemDefinition {
  Traits traits;
  AnswerFormat answers;
  /// `answer` may be null, and need not be right. This plays its moves and searches for nothing.
  Illustration (*illustrate)(const Instance& instance, const Answer* answer, std::size_t most_frames);

  /// Stored results can be shown without these two, so a user's problem that only they name has neither.
  std::shared_ptr<const InputFormat> input = {};
  std::unique_ptr<const Rules> rules = {};
  Packaging packaging = {};
  /// The input that the user's own generator prints, if there is one. It may be of any size that the problem allows.
  std::function<Instance(Problem problem, std::uint64_t seed, int size)> generator = {};

  /// What may follow the name, and the definition for such settings. Equal settings must give it one name.
  std::vector<Option> options = {};
  ProblemDefinition (*with_options)(const Options& options) = nullptr;
};

// The problems of this process. A definition lasts as long as the process does.

const ProblemDefinition& definition_of(Problem problem);
inline const Traits& traits_of(Problem problem) { return definition_of(problem).traits; }
inline std::string_view name_of(Problem problem) { return problem.name(); }
/// These throw BadInput for a problem that only stored results name.
const Rules& rules_of(Problem problem);
const InputFormat& input_format_of(Problem problem);

/// With their default options.
std::vector<Problem> built_in_problems();
/// Whether a solver or a family with this list takes `problem`. One listed without options stands for all of them.
bool is_listed(Problem problem, std::span<const Problem> listed);
/// A user's problem. From now on problem_named() gives it, in place of any other of that name.
Problem register_problem(ProblemDefinition definition);
/// A user's problem, or else Problem::named().
Problem problem_named(std::string_view name);
/// The problem of a name in stored results. An unknown one gives a definition that can show those results, and no
/// more. With `is_users`, so does a built-in name.
Problem recorded_problem(std::string_view name, bool is_users = false);
/// What stands for the problem in the ids of instances. Stored results hold those, so it never changes.
std::int64_t number_in_ids(Problem problem);

// Instances.

/// Why the problem does not allow that size, if it does not.
std::optional<std::string> size_objection(Problem problem, std::int64_t rows, std::int64_t cols);
/// Throws that objection as BadInput.
void check_size(Problem problem, std::int64_t rows, std::int64_t cols);
/// The start and the goal of a case that does not place them itself.
std::pair<Cell, Cell> usual_ends(Problem problem, const Grid& grid);
/// Closes the ring of walls that the problem calls for, frees the sources, and applies Rules::impose_guarantees().
void impose_guarantees(Problem problem, Grid& grid, Cell start, Cell goal, std::span<const Cell> sources = {});
/// Whether the problem's format can express the instance, which may be any query on any map.
bool fits_case_format(const Instance& instance);
/// As a program gets it, with any later cases.
std::string format_case(const Instance& instance);

/// The instance's cases, each alone.
std::vector<Instance> cases_of(const Instance& instance);
/// One instance with all of these cases, of which there is at least one.
Instance file_of(std::vector<Instance> cases);
/// The cells of all its cases and the lines of their lists.
std::int64_t bulk_of(const Instance& instance);

/// XXH3-64 of the size, the walls and the values.
std::uint64_t hash_of(const Grid& grid);
/// Of all that it holds.
std::uint64_t hash_of(const Instance& instance);
/// `hash` with the parameters and the later cases stirred in. Without any, it stays as it is.
std::uint64_t with_parameters_and_cases(std::uint64_t hash, const Instance& instance);

// Answers.

inline std::string format_answer(const Instance& instance, const Answer& answer) {
  return definition_of(instance.problem).answers.write(instance, answer);
}
ReadAnswer read_answer(const Instance& instance, std::string_view text);
/// The instances have one problem, and there is at least one.
inline std::vector<std::string_view> split_answers(const std::vector<Instance>& instances, std::string_view text) {
  return definition_of(instances.front().problem).answers.split(instances, text);
}
/// Rules::replay_fault(). Only a path can be replayed.
inline std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer) {
  return answer.text ? std::nullopt : rules_of(instance.problem).replay_fault(instance, answer);
}
/// A bare length that is right gets the verifier's moves, unless the grid is too large to search just for a drawing.
Answer with_moves_to_draw(const Instance& instance, Answer answer);
/// XXH3-64 of format_answer(); of a field, of its numbers.
std::uint64_t hash_of(const Instance& instance, const Answer& answer);

}  // namespace gridbench
