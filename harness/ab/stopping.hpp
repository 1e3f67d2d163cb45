// When `ab` has measured enough: pairs of turns for a batch of instances, and launches for a solver.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "harness/analysis/gate.hpp"

namespace gridbench::ab {

/// On a shared core the speed jumps between two levels every few milliseconds, and a pair that has such a jump between
/// its turns is off by tens of percent. The median of four pairs is then often off too, and that of sixteen hardly
/// ever. So a batch goes on until over three quarters of its pairs agree. The rule does not look at what they agree on,
/// so it favours neither program.
class PairsOfTurns {
 public:
  void add(double old_ns, double new_ns);
  bool want_another(bool has_time) const;

 private:
  bool mostly_agree() const;

  std::vector<float> log_ratios_;
  double spent_ns_ = 0;
};

/// The chance that any solver's interval lies above the truth is at most half of this, and so is that of the opposite.
inline constexpr double kRiskOfAb = 0.02;

struct TimeEstimate {
  analysis::Change change;
  std::optional<double> visible_slowdown = {};  ///< As in RaceExtent.
};

/// A launch is the unit, since each has a layout in memory of its own, and that moves all its times together. Looking
/// after every launch would sooner or later find any verdict by chance. So the looks get rarer, and they share the risk
/// of a wrong verdict: the first look after the usual time has half of it, and the others the rest between them.
class Launches {
 public:
  /// `risk` is this solver's share.
  Launches(analysis::GateSettings gate, double risk) : gate_(std::move(gate)), risk_(risk) {}

  void add(double new_over_old) { ratios_.add(new_over_old); }

  /// Settles on a verdict other than `unsure`; or, after the usual time, on any that does not make the gate exit 3.
  void look_if_due(bool is_late);
  bool is_settled() const { return is_settled_; }

  TimeEstimate final_estimate();

 private:
  static constexpr std::int64_t kFewestForLook = 6;

  void look(bool is_late);

  analysis::GateSettings gate_;
  double risk_;
  analysis::RatioSample ratios_;
  std::int64_t next_look_ = kFewestForLook;
  int small_looks_ = 0;
  bool has_looked_late_ = false;
  bool is_settled_ = false;
  TimeEstimate last_seen_;
};

}  // namespace gridbench::ab
