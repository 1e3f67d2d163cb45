// Tells a slower solver from a slower machine.
#pragma once

#include <string>
#include <vector>

#include "harness/report/pairing.hpp"
#include "harness/report/statistics.hpp"

namespace gridbench::report {

/// How one solver's time changed on some of the instances.
struct TimeChange {
  Problem problem = Problem::route;
  std::string solver;
  std::string part;  ///< Empty for all of the solver's instances.
  Ratio new_over_old;
  double drift = 1;  ///< The factor that is put down to the machine.
  bool is_slowdown = false;
};

/// For each solver, the change over all its instances; then, if that is no slowdown, each part that is one.
std::vector<TimeChange> time_changes(const Pairing& pairing, double threshold);

}  // namespace gridbench::report
