// The solves that are made for the judge, where no verifier knows the answer: a reference, or a proof. They are never
// timed.
#pragma once

#include "harness/measure/measurer.hpp"
#include "solvers/proving.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

/// Gives a finished case its `proof` or its `references`, as `settings` ask.
void add_reference(MeasuredCase& measured, const Solvers& solvers, const MeasureSettings& settings,
                   Workspace& workspace);

/// Throws BadInput unless the problem has proofs.
void require_proofs(Problem problem);

class ProvingSolver {
 public:
  /// Throws BadInput unless `solver` is one that writes proofs.
  explicit ProvingSolver(PreparedSolver solver);

  /// Only the status, the reason, the answer and the bounds are set. What `sink` throws passes, unless it is for
  /// lack of memory.
  Measurement solve(const Instance& instance, const Limits& limits, Workspace& workspace, const ProofSink& sink) const;

  /// Solves, keeps the proof in memory, and has it checked.
  Proof prove(const Instance& instance, const Limits& limits, Workspace& workspace) const;

 private:
  PreparedSolver solver_;
  ProveFunction prove_;
};

}  // namespace gridbench
