#include "harness/judge/judge.hpp"

#include <algorithm>
#include <cmath>

#include "problems/definition.hpp"

namespace gridbench {
namespace {

using SharedAnswer = std::shared_ptr<const Answer>;

/// What is known about one instance, from the verifier, a proof or all the valid answers together.
class Evidence {
 public:
  Evidence(const MeasuredCase& measured, const Solvers& solvers, bool any_shortest)
      : instance_(measured.instance), rules_(rules_of(instance_.problem)), any_shortest_(any_shortest) {
    if (std::optional<Answer> verified = rules_.verified_answer(instance_)) {
      best_ = std::make_shared<const Answer>(std::move(*verified));
    } else if (measured.proof) {
      best_ = measured.proof->answer;
    }
    best_is_verified_ = best_ != nullptr;
    if (best_is_verified_) return;
    for (const Reference& reference : measured.references) hear(reference.answer, reference.identity, reference.exact);
    for (std::size_t place = 0; place < solvers.size(); ++place) {
      for (const Measurement& measurement : measured.measurements[place]) {
        hear(measurement.answer, solvers[place].identity, solvers[place].exact);
        hear(measurement.second_answer, solvers[place].identity, solvers[place].exact);
      }
    }
  }

  const SharedAnswer& best() const { return best_; }
  bool best_is_verified() const { return best_is_verified_; }

  Verdict verdict_on(const SharedAnswer& answer, std::optional<std::int64_t> lower_bound,
                     const PreparedSolver& solver) const {
    const Claim claim{*answer, lower_bound, solver.exact, any_shortest_};
    if (auto objection = rules_.objection(instance_, claim, best_.get())) {
      return {Status::wrong, objection->fault, Checked::no, std::move(objection->reason), answer};
    }
    Verdict verdict{.checked = how_sure(*answer, solver), .answer = answer};
    if (!solver.exact && (best_is_verified_ || is_backed(*best_, ""))) add_distance_from_best(verdict);
    return verdict;
  }

 private:
  struct Witness {
    SharedAnswer answer;
    std::string_view identity;
  };

  void hear(const SharedAnswer& answer, std::string_view identity, bool exact) {
    if (!answer || answer->is_no_way()) return;
    if (!exact_answers_.empty() && exact_answers_.back().answer == answer) return;
    if (rules_.replay_fault(instance_, *answer)) return;
    if (exact) exact_answers_.push_back({answer, identity});
    best_ = std::make_shared<const Answer>(rules_.best_shown(instance_, *answer, best_.get()));
  }

  /// Whether an exact solver other than `identity` gave this answer.
  bool is_backed(const Answer& answer, std::string_view identity) const {
    return std::ranges::any_of(exact_answers_, [&](const Witness& witness) {
      return witness.identity != identity && rules_.counts_as(instance_, answer, *witness.answer, any_shortest_);
    });
  }

  Checked how_sure(const Answer& answer, const PreparedSolver& solver) const {
    if (!rules_.counts_as(instance_, answer, *best_, any_shortest_)) return Checked::replay;
    if (instance_.problem == Problem::own) return Checked::reference;
    if (best_is_verified_) return Checked::proof;
    return is_backed(answer, solver.identity) ? Checked::agreement : Checked::replay;
  }

  void add_distance_from_best(Verdict& verdict) const {
    const std::optional<double> cost = rules_.cost(instance_, *verdict.answer);
    const std::optional<double> least = rules_.cost(instance_, *best_);
    if (!cost || !least) return;
    if (traits_of(instance_.problem).cost_is_length) verdict.excess = std::llround(*cost - *least);
    if (*least > 0) verdict.suboptimality = *cost / *least;
    if (*least == 0 && *cost == 0) verdict.suboptimality = 1;
  }

  const Instance& instance_;
  const Rules& rules_;
  bool any_shortest_;
  SharedAnswer best_;
  bool best_is_verified_ = false;
  std::vector<Witness> exact_answers_;
};

Verdict verdict_on(const Measurement& measurement, const PreparedSolver& solver, const Evidence& evidence) {
  if (measurement.status == Status::wrong && measurement.answer) {
    // The text is at fault, but a move that cannot be made says more.
    Verdict verdict = evidence.verdict_on(measurement.answer, measurement.lower_bound, solver);
    if (verdict.fault == Fault::invalid) return verdict;
  }
  if (measurement.status != Status::ok) {
    const bool is_wrong = measurement.status == Status::wrong;
    return {measurement.status, is_wrong ? Fault::unreadable : Fault::none, Checked::no, measurement.reason,
            is_wrong ? measurement.answer : nullptr};
  }
  Verdict verdict;
  for (const SharedAnswer& answer : {measurement.answer, measurement.second_answer}) {
    if (!answer || verdict.status != Status::ok) break;
    verdict = evidence.verdict_on(answer, measurement.lower_bound, solver);
  }
  return verdict;
}

bool is_same_case(const Measurement& measurement, const Measurement& earlier) {
  return measurement.status == Status::ok && measurement.answer == earlier.answer && !measurement.second_answer &&
         !earlier.second_answer && measurement.lower_bound == earlier.lower_bound;
}

}  // namespace

Judgement judge(const MeasuredCase& measured, const Solvers& solvers, bool any_shortest) {
  const Evidence evidence(measured, solvers, any_shortest);
  Judgement judgement{std::vector<std::vector<Verdict>>(solvers.size()), evidence.best(), evidence.best_is_verified()};
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    const std::vector<Measurement>& measurements = measured.measurements[place];
    std::vector<Verdict>& verdicts = judgement.verdicts[place];
    verdicts.reserve(measurements.size());
    for (std::size_t repeat = 0; repeat < measurements.size(); ++repeat) {
      const bool is_judged = repeat > 0 && is_same_case(measurements[repeat], measurements[repeat - 1]);
      verdicts.push_back(is_judged ? verdicts.back() : verdict_on(measurements[repeat], solvers[place], evidence));
      const std::shared_ptr<const ProgramText>& text = measurements[repeat].text;
      if (verdicts.back().status == Status::wrong && text && !text->dead_thread.empty())
        verdicts.back() = {.status = Status::crash, .reason = text->dead_thread};
      if (verdicts.back().status != Status::ok) break;
    }
  }
  return judgement;
}

}  // namespace gridbench
