// The plain facts about a problem. Its other parts are in definition.hpp.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench {

/// Where the start and the goal of a case lie.
enum class Ends {
  none,      ///< There are none: every free cell needs a way to the outer ring.
  corners,   ///< At the top left and the bottom right, inside any ring of walls.
  anywhere,  ///< Where the case says.
  sources,   ///< There are none, but sources, where the case says.
};

struct SideRange {
  int smallest = 1;
  int largest = std::numeric_limits<int>::max();
};

struct CountRange {
  int least = 1;
  int most = 1;
};

/// A pass over so many instances takes far more branches than a predictor can remember.
struct BenchmarkPool {
  int side = 1;
  int instances = 1;
};

struct Traits {
  /// With the options that differ from their defaults.
  std::string name;
  std::string summary = {};

  Ends ends = Ends::corners;
  /// Whether generated cases have their ends at random cells, and not at the corners.
  bool scatters_ends = false;
  /// Whether a case is refused unless steps up, down, left and right join its ends.
  bool promises_a_way = false;
  /// Where every case has that end, if its place is fixed. A negative index counts from the end.
  std::optional<Cell> start_at = {};
  std::optional<Cell> goal_at = {};
  /// Whether cells have costs.
  bool has_values = false;
  bool square = false;
  /// How thick a ring of walls the cases have round them.
  int ring = 0;
  SideRange sides = {};
  /// What the contest promises. Searches for a failure keep to it unless they are told otherwise.
  SideRange contest_sides = {};
  /// Narrower limits, where the two sides differ.
  SideRange rows = {};
  SideRange cols = {};
  /// How many cases the contest gives to one process.
  CountRange cases_in_file = {};
  std::vector<BenchmarkPool> benchmark_pools = {};
  /// The problem whose families draw the grids, if that is another.
  std::optional<Problem> families_of = {};

  /// The exact solver that commands use when the user names none.
  std::string fastest_solver = "auto";
  /// The solvers whose answers others are held against where the verifier cannot tell, the surest first.
  std::vector<std::string> witnesses = {};
  /// Whether the fastest solver can write a proof of its answer, for Rules::proven_answer().
  bool has_proofs = false;
  /// Whether the work grows exponentially with the side, so that only small grids can be solved.
  bool exponential = false;
  /// Whether an answer's cost is its number of moves.
  bool cost_is_length = true;
  /// Whether all right answers to an instance are the same, and so have one hash.
  bool has_one_answer = true;
  /// Whether a program that stays alive can be asked for the way between two cells of a grid.
  bool takes_queries = false;
  /// Whether moves and their costs are those of the Moving AI benchmarks and of the GPPC.
  bool has_moving_ai_rules = false;

  /// The file that defines the problem, and a hash of it and its programs. Empty for a built-in one.
  std::string file = {};
  std::uint64_t fingerprint = 0;
};

}  // namespace gridbench
