// Decides who is wrong, and never by a vote.
//
// Every answer is replayed. The problem's verifier, or a proof, gives a right answer to hold it against. Where there is
// none, an answer is wrong only beside a better one that is valid.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/measure/measurement.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "problems/definition.hpp"

namespace gridbench {

struct Verdict {
  Status status = Status::ok;
  Fault fault = Fault::none;
  Checked checked = Checked::no;
  std::string reason = {};
  std::shared_ptr<const Answer> answer = {};  ///< The one that this is about, if the measurement gave any.
  /// For an inexact solver, where the optimum is known: the moves beyond it, and the cost divided by it.
  std::optional<std::int64_t> excess = {};
  std::optional<double> suboptimality = {};
};

struct Judgement {
  /// For each solver, a verdict for each measurement up to the first that is not `ok`.
  std::vector<std::vector<Verdict>> verdicts;
  /// The right answer, or without a verifier the best valid one that anyone gave. Null if there is none.
  std::shared_ptr<const Answer> best;
  bool best_is_verified = false;
};

/// With `any_shortest`, an answer need not be the smallest of the shortest.
Judgement judge(const MeasuredCase& measured, const Solvers& solvers, bool any_shortest);

}  // namespace gridbench
