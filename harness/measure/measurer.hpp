// The one way to measure, which every command shares. Each thread has a Measurer of its own.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "harness/measure/timer.hpp"

namespace gridbench {

/// Where no verifier knows the answer: when the problem's witnesses also solve an instance, for the judge.
enum class AskReference { never, on_answers, on_answers_and_findings, always };

struct MeasureSettings {
  TimingMethod method;
  int repeats = 1;
  AskReference ask_reference = AskReference::on_answers_and_findings;
  /// Runs the solvers that come with gridbench in this process. That saves some microseconds a call, for commands that
  /// make many single calls and are not there to find faults.
  bool trust_built_in = false;
  /// Lets idle threads of the caller's arena run some of a batch's programs, where all solvers are such.
  bool shares_programs = false;
  /// After the timed solves, has the fastest solver prove its answer where there is no verifier's.
  bool prove = false;
  /// Called, on its threads, when a solver in this process improves a bound.
  BoundsWatcher watch_bounds = {};
  /// If given, it makes every timer, whatever the solver's kind.
  std::function<std::unique_ptr<SolverTimer>(const PreparedSolver&)> make_timer = {};
};

class Measurer {
 public:
  explicit Measurer(MeasureSettings settings);

  /// Gives each case the measurements that it lacks. `finished` gets each case once: usually the whole batch together,
  /// but one at a time if the batch proves slow.
  void measure(std::span<MeasuredCase> batch, const Solvers& solvers,
               const std::function<void(std::span<MeasuredCase>)>& finished);

  void measure(MeasuredCase& measured, const Solvers& solvers) {
    measure({&measured, 1}, solvers, [](std::span<MeasuredCase>) {});
  }

 private:
  using Cases = std::span<MeasuredCase* const>;

  void build_indexes(std::span<MeasuredCase> batch, const Solvers& solvers);
  bool take_turns(std::span<MeasuredCase> batch, const Solvers& solvers, std::int64_t give_up_ns);
  void take_turn(Cases cases, const Solvers& solvers, std::size_t place, std::int64_t give_up_ns);
  void check_first_solves(Cases cases, const Solvers& solvers, std::size_t place);

  SolverKind kind_of(const PreparedSolver& solver) const;
  std::unique_ptr<SolverTimer> new_timer(const PreparedSolver& solver, ComingQueries coming = {}) const;
  std::unique_ptr<SolverTimer> timer_of_its_kind(const PreparedSolver& solver, ComingQueries coming) const;
  std::unique_ptr<SolverTimer>& own_timer(const PreparedSolver& solver, const Solvers& solvers);
  SolverTimer& timer_for(const MeasuredCase& measured, const PreparedSolver& solver, const Solvers& solvers);

  MeasureSettings settings_;
  /// By problem and label. Each solver has its own, so that none can spoil another's answers or times.
  std::map<std::pair<Problem, std::string>, std::unique_ptr<SolverTimer>> timers_;
  Workspace workspace_;  ///< For the judge's own solves.
  std::size_t turn_ = 0;
};

}  // namespace gridbench
