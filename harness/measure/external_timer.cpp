#include "harness/measure/external_timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/external/compiling.hpp"
#include "harness/external/ending.hpp"
#include "harness/external/program.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kKeptOutputBytes = kMebibyte;

/// A set that any thread may use.
class SharedNames {
 public:
  /// Whether it is new.
  bool insert(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    return names_.insert(name).second;
  }

  bool contains(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    return names_.contains(name);
  }

 private:
  std::mutex mutex_;
  std::set<std::string> names_;
};

SharedNames& labels_that_ran() {
  static SharedNames labels;
  return labels;
}

}  // namespace

void note_program_has_run(const std::string& label) { labels_that_ran().insert(label); }

void check_started(const PreparedSolver& solver, const ProgramRun& run) {
  // A source file's tools have been found, so what it says of missing files is its own affair.
  if (solver.program.is_compiled || !looks_unstarted(run)) return note_program_has_run(solver.label);
  if (labels_that_ran().contains(solver.label)) return;
  throw BadInput(fmt::format("the external solver {} cannot start: {}", in_quotes(solver.label),
                             trimmed(run.error_tail, " \r\n")));
}

void explain_timeout(const PreparedSolver& solver, const Limits& limits, Measurement& measurement) {
  // Beside one other busy process a program waits for half of the time, give or take.
  constexpr double kTellingShare = 0.4;
  if (measurement.status != Status::timeout || !measurement.waited_ns || !measurement.wall_ns) return;
  const double share = static_cast<double>(*measurement.waited_ns) / static_cast<double>(*measurement.wall_ns);
  if (!(share > kTellingShare)) return;
  measurement.reason += ", much of which it waited for a CPU";
  static SharedNames warned;
  if (!warned.insert(solver.label)) return;
  tell_user(
      fmt::format("warning: {} timed out, but waited for a CPU for {:.0f}% of that time; use fewer --jobs or a "
                  "quieter machine{}",
                  solver.label, 100 * share, limits.cpu_timeout ? "" : ", or judge by --cpu-timeout"));
}

std::shared_ptr<const ProgramText> text_to_keep(std::string_view output, const std::string& error_tail) {
  return std::make_shared<const ProgramText>(
      ProgramText{std::string(output.substr(0, kKeptOutputBytes)), as_utf8(error_tail)});
}

Measurement not_compiled(const PreparedSolver& solver) {
  const std::string& message = solver.program.compile_error;
  Measurement measurement = Measurement::ended(Status::crash, std::string(kDoesNotCompile) + first_error_in(message));
  measurement.text = text_to_keep("", message);
  return measurement;
}

Measurement time_external(const PreparedSolver& solver, const Instance& instance, const Limits& limits) {
  if (!solver.program.compiles()) return not_compiled(solver);
  if (!fits_case_format(instance)) {
    return Measurement::ended(Status::unsupported, "the problem's format cannot express this start, goal or shape");
  }
  const auto cells = static_cast<std::size_t>(instance.grid->cell_count());
  const ProgramRun run = run_program(solver.program.command, format_case(instance), limits, kMostOutputBytes + cells);
  check_started(solver, run);
  const std::optional<BadEnding> ending = bad_ending_of(run, limits);
  Measurement measurement =
      ending ? Measurement::ended(ending->status, ending->reason) : Measurement::of_text(instance, run.output);
  if (!ending && measurement.status == Status::wrong && run.complaints.thread_died) {
    measurement =
        Measurement::ended(Status::crash, "one of its threads died: " + in_quotes(complaint_in(run.error_tail)));
  }
  measurement.wall_ns = run.report.wall_ns;
  measurement.cpu_ns = run.report.cpu_ns;
  measurement.waited_ns = run.report.waited_ns;
  measurement.peak_bytes = run.report.peak_bytes;
  measurement.text = text_to_keep(run.output, run.error_tail);
  if (run.report.end == LaunchReport::End::timeout) explain_timeout(solver, limits, measurement);
  return measurement;
}

std::int64_t empty_program_ns() {
  std::array<std::int64_t, 5> times{};
  for (std::int64_t& time : times) time = run_program("/bin/true", "", {}, 0).report.wall_ns;
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace gridbench
