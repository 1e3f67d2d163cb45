// How a problem judges: which instances count, and which answers are right.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "base/errors.hpp"
#include "gridbench/problem.hpp"

namespace gridbench {

class TextInput;

/// What a program's output says. Text that is at fault can still hold an answer, such as a path under a false cost.
struct ReadAnswer {
  std::optional<Answer> answer;
  std::string fault;
};

/// An answer, and what its solver is held to.
struct Claim {
  const Answer& answer;
  std::optional<std::int64_t> lower_bound = {};
  bool exact = true;
  /// Whether any of the shortest will do, where the problem asks for the smallest.
  bool any_shortest = false;
};

/// The kinds of wrong answer. Shrinking keeps the kind.
enum class Fault { none, unreadable, invalid, false_no_way, missed_no_way, not_shortest, not_smallest, false_bound };

struct Objection {
  Fault fault = Fault::invalid;
  std::string reason;
};

/// A program that a problem judges with has failed on `instance`, which is no solution's fault.
class JudgingFailed : public CannotFinish {
 public:
  JudgingFailed(const std::string& cause, Instance input) : CannotFinish(cause), instance(std::move(input)) {}
  Instance instance;
};

/// Every member may be called from several threads at once.
class Rules {
 public:
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  /// Changes the cells that break what the contest promises. A right solution may rely on that, so searches for
  /// failing or hard instances keep to it. The grid may still be unsolvable. As it stands, it frees both ends.
  virtual void impose_guarantees(Grid& grid, Cell start, Cell goal) const;
  /// Why an instance must never be used, if there is a reason that no change of a few walls would remove.
  virtual std::optional<std::string> refusal(const Instance& /*instance*/) const { return std::nullopt; }
  virtual bool is_solvable(const Instance& instance) const = 0;

  /// A right answer, with moves to draw if there are any. Empty where only witnesses can tell.
  virtual std::optional<Answer> verified_answer(const Instance& instance) const = 0;
  /// With Traits::has_proofs: the right answer as the next proof in `proofs` shows it, or else why it shows nothing.
  /// Either way the input is left at the proof after it.
  virtual ReadAnswer proven_answer(const Instance& instance, TextInput& proofs) const;
  /// What is wrong with the answer's moves; empty if they do the job. This does not say that they are the best.
  virtual std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer) const = 0;
  /// The better of `best`, which may be null, and what a witness's valid answer shows.
  virtual Answer best_shown(const Instance& instance, const Answer& valid, const Answer* best) const;
  /// `best` is the verified answer or the best that witnesses have shown. It is null only if no answer was valid.
  virtual std::optional<Objection> objection(const Instance& instance, const Claim& claim,
                                             const Answer* best) const = 0;
  /// Whether one answer, to which there is no objection, is as good as another.
  virtual bool counts_as(const Instance& instance, const Answer& answer, const Answer& other,
                         bool any_shortest) const = 0;
  /// -1 for "no way". Empty where answers have no cost and no length.
  virtual std::optional<double> cost(const Instance& instance, const Answer& answer) const = 0;
  /// What a search for large answers makes large. As it stands, the number of moves.
  virtual double magnitude(const Instance& instance, const Answer& answer) const;
};

}  // namespace gridbench
