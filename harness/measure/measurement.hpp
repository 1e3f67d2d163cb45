// What the solvers did on one instance, before anyone has judged it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gridbench/status.hpp"
#include "harness/figures.hpp"
#include "problems/definition.hpp"

namespace gridbench {

/// What an external program wrote, cut short.
struct ProgramText {
  std::string output;
  std::string error_tail;
  std::string dead_thread = {};  ///< If one died, the reason for which a wrong answer is a crash.
};

/// One repeat of one solver.
struct Measurement : Figures {
  /// `ok` means that it gave an answer, and `wrong` that its output is none.
  Status status = Status::ok;
  std::string reason;
  std::string fatal_cause;  ///< Of a crash that ended a C++ solver's process, such as "an abort".
  /// Repeats with the same answer share it. A measurement that is timed from several solves can give a second answer.
  std::shared_ptr<const Answer> answer;
  std::shared_ptr<const Answer> second_answer;
  std::optional<std::int64_t> first_ns;  ///< Of the first of those solves, if there were several.
  std::optional<std::int64_t> upper_bound;
  bool changed_grid = false;  ///< That is why it is `wrong`.
  std::map<std::string, double, std::less<>> counters;
  std::shared_ptr<const ProgramText> text;

  static Measurement ended(Status status, std::string reason) {
    Measurement measurement;
    measurement.status = status;
    measurement.reason = std::move(reason);
    return measurement;
  }

  /// The answer that a program printed as `text`.
  static Measurement of_text(const Instance& instance, std::string_view text) {
    return of_read(read_answer(instance, text));
  }

  static Measurement of_read(ReadAnswer read) {
    Measurement measurement = read.fault.empty() ? Measurement() : ended(Status::wrong, std::move(read.fault));
    if (read.answer) measurement.answer = std::make_shared<const Answer>(std::move(*read.answer));
    return measurement;
  }
};

/// What one of the problem's witnesses found when it was asked for the judge.
struct Reference {
  std::shared_ptr<const Answer> answer;  ///< Null if it did not finish.
  std::string identity;
  bool exact = true;
  std::int64_t wall_ns = 0;
};

/// What came of trying to prove an instance's answer.
struct Proof {
  std::shared_ptr<const Answer> answer;  ///< The right one, as the checker has confirmed. Null if there is no proof.
  std::string why_not = {};
  /// Whether that is the fault of the solver that wrote it, and not of a limit.
  bool is_faulty = false;
  std::int64_t wall_ns = 0;
};

class SharedIndexes;

struct MeasuredCase {
  MeasuredCase(Instance instance_to_solve, std::size_t solvers, std::string instance_id = {})
      : instance(std::move(instance_to_solve)), id(std::move(instance_id)), measurements(solvers) {}

  Instance instance;
  std::string id;
  /// Set where other cases have this very Grid object too. Without it, each job builds the indexes that it needs.
  std::shared_ptr<SharedIndexes> indexes;
  /// For each solver, its repeats so far. One that is not `ok` is its last.
  std::vector<std::vector<Measurement>> measurements;
  std::vector<Reference> references;
  /// Empty unless one was wanted.
  std::optional<Proof> proof;
};

}  // namespace gridbench
