// What a family of random grids is.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "gridbench/options.hpp"
#include "gridbench/problem.hpp"

namespace gridbench {

/// SplitMix64. What a seed gives must never change, and libraries do not promise that of their distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mixed(seed)) {}

  std::uint64_t bits() { return mixed(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 to `bound` - 1. `bound` must be positive.
  int below(int bound) { return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(bound)) >> 32); }
  /// At least 0 and less than 1.
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

 private:
  static std::uint64_t mixed(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
  }

  std::uint64_t state_;
};

/// The grid to draw. For `distance` it is the part inside the ring of walls.
struct GridRequest {
  Problem problem = Problem::route;
  int rows = 1;
  int cols = 1;
  double density = 0;
};

/// Draws from `random` alone. The grid need not be solvable: gridbench repairs it.
using DrawFunction = std::function<Grid(const GridRequest&, Random& random)>;

struct Family {
  std::string name;
  std::string summary;
  std::vector<Problem> problems;
  /// Checks the options and returns the function that draws. See without_options().
  std::function<DrawFunction(const Options&)> prepare;
  std::vector<Option> options = {};
  /// What a density from 0 to 1 means for this family, in a few words.
  std::string density_meaning = {};
  double default_density = 0;
  /// A promise that straight moves always lead from the top left to the bottom right, which saves looking.
  bool joins_corners = false;
};

/// Family::prepare for a family that offers no options.
inline std::function<DrawFunction(const Options&)> without_options(DrawFunction draw) {
  return [draw = std::move(draw)](const Options&) { return draw; };
}

}  // namespace gridbench
