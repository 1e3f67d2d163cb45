// The problems, their instances and their answers.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridbench/grid.hpp"

namespace gridbench {

struct ProblemDefinition;

/// A problem with its options, such as `Problem::route` or `Problem::named("terrain:moves=8")`. It is cheap to copy.
class Problem {
 public:
  enum class Kind {
    route,     ///< The smallest shortest path from start to goal.
    distance,  ///< That path's length.
    escape,    ///< The smallest shortest command sequence that takes every free cell to the outer ring.
    octile,    ///< Any cheapest path from start to goal, with diagonal moves that cost the square root of 2.
    terrain,   ///< Any cheapest path from start to goal, where each cell has a cost.
    field,     ///< The least cost to every cell from the nearest source.
    own,       ///< Any problem that a user's file defines.
  };
  // Not `using enum`, which crashes GCC 12 where a template names one of these.
  static constexpr Kind route = Kind::route;
  static constexpr Kind distance = Kind::distance;
  static constexpr Kind escape = Kind::escape;
  static constexpr Kind octile = Kind::octile;
  static constexpr Kind terrain = Kind::terrain;
  static constexpr Kind field = Kind::field;
  static constexpr Kind own = Kind::own;

  /// The built-in problem of that kind, with its default options.
  constexpr Problem(Kind kind = Kind::route) : kind_(kind) {}
  /// A built-in problem as the command line spells it. Throws std::invalid_argument for an unknown name or option.
  static Problem named(std::string_view name);

  /// With the options that differ from their defaults.
  std::string_view name() const;
  constexpr Kind kind() const { return kind_; }
  constexpr operator Kind() const { return kind_; }

  friend bool operator==(Problem, Problem) = default;
  /// `problem == Problem::terrain` holds whatever the options are.
  friend constexpr bool operator==(Problem problem, Kind kind) { return problem.kind_ == kind; }
  friend std::strong_ordering operator<=>(Problem one, Problem other);

 private:
  friend class KnownProblems;

  Kind kind_;
  const ProblemDefinition* definition_ = nullptr;  ///< Null for a built-in problem with its default options.
};

/// The numbers that a case of a user's problem has beside its grid.
struct Parameters {
  using Line = std::vector<std::int64_t>;

  /// In the order in which the problem's file names them, as are the numbers of a line.
  std::vector<std::int64_t> values = {};
  std::vector<std::vector<Line>> lists = {};

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

/// One question. Instances may share a grid, as the queries on one map do.
struct Instance {
  Problem problem = Problem::route;
  std::shared_ptr<const Grid> grid;
  Cell start = {};                 ///< On the grid, but perhaps on a wall. Unused in `escape` and `field`.
  Cell goal = {};                  ///< Likewise.
  std::vector<Cell> sources = {};  ///< Likewise, and only in `field`.
  Parameters parameters = {};
  /// Where one process gets a file of several cases: those after this one. The answer is then all that it prints.
  std::vector<Instance> later_cases = {};
};

/// The instance that the problem's contest would pose on `grid`.
/// Throws std::invalid_argument if the problem does not allow a grid of that shape.
Instance make_instance(Problem problem, Grid grid);

/// A path, a field or a program's text. The members for the other two stay as they are.
struct Answer {
  static constexpr std::int64_t kNoWay = -1;

  /// The number of moves, or kNoWay.
  std::int64_t length = kNoWay;
  /// A letter a move: D, L, R or U in `route`; E, N, S or W in `escape`. Empty in `distance`. In `octile` and
  /// `terrain`, a digit of the numeric keypad a move: 8 is up, 6 right, 2 down, 4 left, and 9, 3, 1, 7 lie between.
  std::string moves = {};
  /// In `field`, each cell's least cost, row after row. It is infinite where no source leads.
  std::vector<double> field = {};
  /// In a user's own problem, what the program printed.
  std::optional<std::string> text = {};

  static Answer no_way() { return {}; }
  static Answer of_length(std::int64_t length) { return {.length = length}; }
  static Answer of_moves(std::string moves) {
    const auto length = static_cast<std::int64_t>(moves.size());
    return {length, std::move(moves)};
  }
  static Answer of_field(std::vector<double> field) { return {.field = std::move(field)}; }
  static Answer of_text(std::string text) { return {.text = std::move(text)}; }

  /// Whether `length` and `moves` are the answer.
  bool is_path() const { return field.empty() && !text; }
  bool is_no_way() const { return is_path() && length == kNoWay; }

  friend bool operator==(const Answer&, const Answer&) = default;
};

}  // namespace gridbench
