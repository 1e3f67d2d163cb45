#include "harness/measure/timers/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/external/programs.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/program.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kKeptOutputBytes = kMebibyte;

Measurement not_compiled(const PreparedSolver& solver) {
  const std::string& message = solver.program.compile_error;
  if (solver.program.is_of_unknown_language) return Measurement::ended(Status::unsupported, message);
  Measurement measurement = Measurement::ended(Status::crash, std::string(kDoesNotCompile) + first_error_in(message));
  measurement.text = text_to_keep("", message);
  return measurement;
}

/// Throws BadInput if the command cannot start at all.
Measurement time_one_run(const PreparedSolver& solver, const Instance& instance, const Limits& limits) {
  if (!solver.program.compiles()) return not_compiled(solver);
  if (!fits_case_format(instance)) {
    return Measurement::ended(Status::unsupported, "the problem's format cannot express this start, goal or shape");
  }
  const ProgramRun run = run_program(solver.program, format_case(instance), limits, most_output_bytes(instance));
  check_started(solver, run);
  const std::optional<BadEnding> ending = bad_ending_of(run, limits);
  Measurement measurement =
      ending ? Measurement::ended(ending->status, ending->reason) : Measurement::of_text(instance, run.output);
  measurement.wall_ns = run.report.wall_ns;
  measurement.cpu_ns = run.report.cpu_ns;
  measurement.waited_ns = run.report.waited_ns;
  measurement.peak_bytes = run.report.peak_bytes;
  measurement.text = text_to_keep(run.output, run.error_tail, ending ? "" : dead_thread_in(run));
  return measurement;
}

class OneShotTimer final : public SolverTimer {
 public:
  OneShotTimer(PreparedSolver solver, TimingMethod method) : solver_(std::move(solver)), method_(std::move(method)) {}

  Turn time(Instances instances, TurnRules rules) override {
    Turn turn(instances.size());
    for (std::size_t place = 0; place < instances.size() && now_ns() < rules.give_up_ns; ++place) {
      turn[place] = time_one_run(solver_, *instances[place], method_.limits);
      if (method_.careful && turn[place]->wall_ns) turn[place]->reference_loop_ns = reference_loop_ns();
    }
    return turn;
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override { return one_shot_timer(solver_, method_); }

 private:
  PreparedSolver solver_;
  TimingMethod method_;
};

class GridProgramTimer final : public SolverTimer {
 public:
  struct Shared {
    PreparedSolver solver;
    TimingMethod method;
    NewGridProgram new_program;
    std::mutex mutex = {};
    /// A program keeps its grid alive, so no other grid can come to have its address.
    std::map<const Grid*, std::unique_ptr<GridProgram>> programs = {};
  };

  explicit GridProgramTimer(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  Turn build_indexes(Instances instances) override {
    auto& programs = shared_->programs;
    const auto is_wanted = [&](const Grid* grid) {
      return std::ranges::any_of(instances, [&](const Instance* instance) { return instance->grid.get() == grid; });
    };
    if (!std::ranges::all_of(instances, [&](const Instance* each) { return programs.contains(each->grid.get()); }))
      std::erase_if(programs, [&](const auto& program) { return !is_wanted(program.first); });
    Turn failures(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
      const Instance& instance = *instances[index];
      if (programs.contains(instance.grid.get())) continue;
      std::unique_ptr<GridProgram> program = shared_->new_program(shared_->solver, instance, shared_->method.limits);
      failures[index] = program->prepare();
      if (!failures[index]) programs[instance.grid.get()] = std::move(program);
    }
    return failures;
  }

  Turn time(Instances instances, TurnRules rules) override {
    const std::scoped_lock lock(shared_->mutex);
    Turn turn = build_indexes(instances);
    for (std::size_t index = 0; index < instances.size() && now_ns() < rules.give_up_ns; ++index) {
      if (!turn[index]) turn[index] = shared_->programs.at(instances[index]->grid.get())->answer(*instances[index]);
    }
    const auto reference_ns = shared_->method.careful ? std::optional(reference_loop_ns()) : std::nullopt;
    for (std::optional<Measurement>& measurement : turn) {
      if (measurement && measurement->wall_ns && !measurement->reference_loop_ns)
        measurement->reference_loop_ns = reference_ns;
    }
    return turn;
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override { return std::make_unique<GridProgramTimer>(shared_); }

 private:
  std::shared_ptr<Shared> shared_;
};

}  // namespace

void check_started(const PreparedSolver& solver, const ProgramRun& run) {
  // A source file's tools have been found, so what it says of missing files is its own affair.
  if (solver.program.is_compiled || !looks_unstarted(run)) solver.history->has_started = true;
  if (solver.history->has_started) return;
  throw BadInput(fmt::format("the external solver {} cannot start: {}", in_quotes(solver.label),
                             trimmed(run.error_tail, " \r\n")));
}

std::shared_ptr<const ProgramText> text_to_keep(std::string_view output, const std::string& error_tail,
                                                const std::string& dead_thread) {
  return std::make_shared<const ProgramText>(
      ProgramText{std::string(output.substr(0, kKeptOutputBytes)), as_utf8(error_tail), dead_thread});
}

std::int64_t empty_program_ns() {
  std::array<std::int64_t, 5> times{};
  for (std::int64_t& time : times) time = run_program("/bin/true", "", {}, 0).report.wall_ns;
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::unique_ptr<SolverTimer> one_shot_timer(const PreparedSolver& solver, const TimingMethod& method) {
  return std::make_unique<OneShotTimer>(solver, method);
}

std::unique_ptr<SolverTimer> grid_program_timer(const PreparedSolver& solver, const TimingMethod& method,
                                                NewGridProgram new_program) {
  using Shared = GridProgramTimer::Shared;
  return std::make_unique<GridProgramTimer>(
      std::shared_ptr<Shared>(new Shared{solver, method, std::move(new_program)}));
}

Measurement unanswered(const ProgramRun& run, const Limits& limits, const std::string& missing) {
  const BadEnding early = run.complaints.thread_died ? BadEnding{Status::crash, dead_thread_in(run)}
                                                     : BadEnding{Status::wrong, "it ended without " + missing};
  const BadEnding ending = bad_ending_of(run, limits).value_or(early);
  Measurement measurement = Measurement::ended(ending.status, ending.reason);
  measurement.peak_bytes = run.report.peak_bytes;
  measurement.text = text_to_keep(run.output, run.error_tail);
  return measurement;
}

Measurement unprepared(const ProgramRun& run, const Limits& limits, const std::string& missing) {
  Measurement measurement = unanswered(run, limits_of_build(limits), missing);
  measurement.reason = failed_build_reason(measurement.status, measurement.reason, limits);
  return measurement;
}

std::size_t most_output_bytes(const Instance& instance) {
  // A path has at most a letter for each cell, and a field a number.
  const std::size_t bytes_a_cell = traits_of(instance.problem).ends == Ends::sources ? 32 : 1;
  return kMostOutputBytes + bytes_a_cell * static_cast<std::size_t>(instance.grid->cell_count());
}

Limits limits_of_process(const Limits& limits) { return {.memory_bytes = limits.memory_bytes}; }

}  // namespace gridbench
