// All that makes one generated instance.
#pragma once

#include <cstdint>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

struct Recipe {
  Problem problem{};
  std::string family;
  int rows = 0;  ///< Of the whole grid, with the ring of walls in `distance`.
  int cols = 0;
  double density = 0;
  std::uint64_t seed = 0;
  std::string params;  ///< The family's options: `name=value` pairs joined by colons.

  std::string family_with_params() const { return params.empty() ? family : family + ':' + params; }

  friend bool operator==(const Recipe&, const Recipe&) = default;
};

}  // namespace gridbench
