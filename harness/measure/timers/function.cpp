// Times a Python function in an interpreter that stays for all cases, and reads the clock round the call itself.
//
// python/gridbench/_function.py is the other end, and describes the conversation. An exception leaves the process as it
// is. After a crash or a passed limit, the next case gets a new one.
#include "harness/measure/timers/function.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <mutex>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "gridbench/arrays.hpp"
#include "harness/external/fingerprint.hpp"
#include "harness/external/languages.hpp"
#include "harness/external/toolchain.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/timers/conversation.hpp"
#include "harness/measure/timers/programs.hpp"
#include "problems/arrays/answer_arrays.hpp"
#include "problems/arrays/numbers.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kFunctionServer =
#include "function.py.inc"
    ;
constexpr std::string_view kServerFile = "gridbench_function.py";
constexpr std::string_view kStackFile = "stack";

/// The interpreter's own clock decides a timeout, so this much more is allowed for the way there and back.
constexpr std::chrono::milliseconds kTimeToReply(100);

/// What is said in either direction: a line `NAME SIZE WORD...`, and then SIZE bytes.
struct Piece {
  std::string name;
  std::vector<std::string> words = {};
  std::string bytes = {};

  std::string text() const { return fmt::format("{} {} {}\n", name, bytes.size(), fmt::join(words, " ")) + bytes; }

  std::int64_t number(std::size_t place) const {
    return place < words.size() ? parse_number<std::int64_t>(words[place]).value_or(0) : 0;
  }

  ArrayView array() const {
    ArrayView view{words.at(0), {}, bytes.data()};
    for (std::size_t place = 1; place < words.size(); ++place) view.shape.push_back(number(place));
    return view;
  }

  /// Empty until `output` starts with a whole one. A line of any other form is a piece without a name.
  static std::optional<Piece> take_from(std::string& output) {
    const std::size_t line_end = output.find('\n');
    if (line_end == std::string::npos) return std::nullopt;
    const std::vector<std::string_view> words = split(std::string_view(output).substr(0, line_end), " ");
    const auto size = words.size() < 2 ? std::nullopt : parse_number<std::size_t>(words[1]);
    if (!size) return Piece{"", {}, output.substr(0, line_end)};
    if (output.size() - line_end - 1 < *size) return std::nullopt;
    Piece piece{std::string(words[0]), {words.begin() + 2, words.end()}, output.substr(line_end + 1, *size)};
    output.erase(0, line_end + 1 + *size);
    return piece;
  }
};

std::string pieces_of(const Instance& instance) {
  std::string text;
  if (instance.problem == Problem::own) {
    text = Piece{"text", {}, format_case(instance)}.text();
  } else {
    for (const auto& [key, array] : case_arrays({&instance, 1})) {
      Piece piece{key, {array.type}, {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()}};
      for (std::size_t axis = 1; axis < array.shape.size(); ++axis)
        piece.words.push_back(std::to_string(array.shape[axis]));
      text += piece.text();
    }
  }
  return text + Piece{"problem", {}, std::string(name_of(instance.problem))}.text();
}

Measurement measurement_in(const Piece& reply, const Instance& instance) {
  if (reply.name == "text") return Measurement::of_text(instance, reply.bytes);
  const std::string first_line = as_utf8(reply.bytes.substr(0, reply.bytes.find('\n')));
  if (reply.name == "raised") return Measurement::ended(Status::crash, "it raised " + first_line);
  if (reply.name == "memory")
    return Measurement::ended(Status::memory, "it could not get the memory that it asked for");
  if (reply.name == "unreadable") return Measurement::ended(Status::wrong, first_line);
  if (reply.name == "none") return Measurement::of_read(answer_in(instance, std::nullopt));
  return Measurement::of_read(answer_in(instance, reply.array()));
}

/// What the function returned, for a saved case. Cells that are no path are listed as they are.
std::string output_in(const Piece& reply, const Instance& instance, const Measurement& measurement) {
  if (reply.name == "text") return reply.bytes;
  if (measurement.answer) return format_answer(instance, *measurement.answer);
  if (reply.name != "array") return "";
  const ArrayView array = reply.array();
  if (array.shape.size() != 2 || array.shape[1] != 2) return "an array of the shape " + shape_text(array.shape) + "\n";
  const std::vector<double> cells = Numbers("the answer", array).all();
  std::string text;
  for (std::size_t place = 0; place < cells.size(); place += 2)
    text += fmt::format("({}, {})\n", cells[place], cells[place + 1]);
  return text;
}

/// In a piece `raised` or `memory`, it follows the line that sums it up.
std::string traceback_in(const Piece& reply) {
  return reply.name == "raised" || reply.name == "memory" ? std::string(split_at_first(reply.bytes, '\n').second) : "";
}

std::pair<std::string, std::string> file_and_function(const std::string& command) {
  const std::size_t colon = command.rfind(':');
  return {command.substr(0, colon), command.substr(colon + 1)};
}

}  // namespace

class FunctionProcess {
 public:
  FunctionProcess() = default;
  FunctionProcess(const FunctionProcess&) = delete;
  FunctionProcess& operator=(const FunctionProcess&) = delete;
  ~FunctionProcess() {
    if (!process_) return;
    process_->close_input();
    process_->wait_for_end(kTimeToEnd);
  }

  Turn time(const PreparedSolver& solver, const TimingMethod& method, Instances instances, std::int64_t give_up_ns) {
    const std::scoped_lock lock(mutex_);
    Turn turn(instances.size());
    follow_this_thread();
    try {
      for (std::size_t place = 0; place < instances.size() && now_ns() < give_up_ns; ++place) {
        turn[place] =
            with_second_try([&](SecondTry& second) { return call(solver, method, *instances[place], second); });
      }
    } catch (...) {
      process_.reset();  // It may be in the middle of a reply.
      throw;
    }
    return turn;
  }

 private:
  std::string command_for(const PreparedSolver& solver) const {
    const std::string stack_file = scratch_->write(kStackFile, "");
    if (!solver.program.command.empty()) return solver.program.command + " " + shell_command({stack_file});
    const Language& python = *language_of(kServerFile);
    const std::string run = python.command(Step::run);
    // A version manager's python3 often lacks the NumPy that the system's has. A Python that was asked for must do.
    const std::string other_python = run == python.default_run ? "/usr/bin/python3" : "";
    const auto [file, function] = file_and_function(solver.command);
    return with_places_filled(run, {{scratch_->write(kServerFile, kFunctionServer)}, scratch_->path()}) + " " +
           shell_command({file, function, other_python, stack_file});
  }

  /// If that fails, the result is the verdict on all cases from now on. Throws BadInput if it has never worked.
  std::optional<Measurement> start(const PreparedSolver& solver, const Limits& limits, SecondTry& second) {
    if (!scratch_) scratch_.emplace();
    process_.emplace(command_for(solver), std::nullopt, limits_of_process(limits),
                     limits.memory_bytes + kMostOutputBytes, "the Python of " + solver.label);
    processes_.clear();
    before_ = {};
    const std::optional<Piece> reply = ask("", limits_of_build(limits));
    if (reply && reply->name == "ready") {
      solver.history->has_started = true;
      processes_ = process_->processes();
      const auto id = static_cast<pid_t>(reply->number(0));
      interpreter_ = std::ranges::count(processes_, id) > 0 ? id : 0;
      return std::nullopt;
    }
    const auto refuse_if_new = [&](const std::string& cause) {
      if (solver.history->has_started) return;
      throw BadInput(fmt::format("the Python solver {} cannot be loaded: {}", in_quotes(solver.label),
                                 trimmed(as_utf8(cause), "\n")));
    };
    Measurement failure = end_without_reply(limits_of_build(limits), second);
    if (second.is_due) return failure;
    if (reply && (reply->name == "raised" || reply->name == "memory")) {
      failure = measurement_in(*reply, {});
      failure.text = text_to_keep("", traceback_in(*reply));
    } else if (reply) {
      refuse_if_new(reply->bytes);
    }
    if (failure.status == Status::crash) refuse_if_new(failure.reason + "\n" + failure.text->error_tail);
    failure.reason = "it could not be loaded: " + failure.reason;
    return failure;
  }

  Measurement call(const PreparedSolver& solver, const TimingMethod& method, const Instance& instance,
                   SecondTry& second) {
    // What it has done since its last answer is no fault of this case.
    if (process_ && !process_->listen({})) process_.reset();
    if (!process_ && !lasting_failure_)
      lasting_failure_ = with_second_try([&](SecondTry& again) { return start(solver, method.limits, again); });
    if (lasting_failure_) return *lasting_failure_;
    if (instance.problem == Problem::own && !fits_case_format(instance))
      return Measurement::ended(Status::unsupported, "the problem's format cannot express this start, goal or shape");

    Measurement measurement = converse(method.limits, instance, second);
    if (!method.careful) return measurement;
    if (measurement.wall_ns) measurement.reference_loop_ns = reference_loop_ns();
    const bool has_traceback =
        measurement.text && measurement.status != Status::ok && measurement.status != Status::wrong;
    if (has_traceback && !solver.history->told_of_crash.exchange(true)) {
      tell_user(fmt::format("warning: the first case that {} did not finish: {}\n{}", solver.label, measurement.reason,
                            trimmed(measurement.text->error_tail, "\n")));
    }
    return measurement;
  }

  Measurement converse(const Limits& limits, const Instance& instance, SecondTry& second) {
    process_->error_tail().clear();
    // Making the arrays and reading the answer are not the function's work.
    const Limits untimed{.timeout = limits.index_timeout, .memory_bytes = limits.memory_bytes};
    Limits with_grace = limits;
    if (limits.timeout) *with_grace.timeout += kTimeToReply;
    if (limits.cpu_timeout) *with_grace.cpu_timeout += kTimeToReply;

    std::optional<Piece> reply = ask(pieces_of(instance), untimed);
    std::optional<Piece> times;
    if (reply && reply->name == "ready") {
      before_ = ProcessUsage::of(processes_);
      times = ask(Piece{"call"}.text(), with_grace);
      if (!times || times->name != "times") return end_without_reply(limits, second);
      reply = ask("", untimed);
    }
    if (!reply || reply->name.empty()) return end_without_reply(untimed, second);

    Measurement measurement = measurement_in(*reply, instance);
    if (times) add_times(*times, limits, measurement);
    process_->listen({});  // The last of what it printed.
    const std::string errors = process_->error_tail() + traceback_in(*reply);
    if (!errors.empty() || reply->name == "text" || measurement.status == Status::wrong)
      measurement.text = text_to_keep(output_in(*reply, instance, measurement), errors);
    if (!times) process_.reset();
    return measurement;
  }

  void add_times(const Piece& times, const Limits& limits, Measurement& measurement) const {
    const std::int64_t wall_ns = times.number(0);
    const std::int64_t cpu_ns = times.number(1);
    const auto waited_ns = std::clamp<std::int64_t>(times.number(2), 0, std::max<std::int64_t>(wall_ns - cpu_ns, 0));
    if (const bool is_late = is_past(limits.timeout, wall_ns - waited_ns);
        is_late || is_past(limits.cpu_timeout, cpu_ns)) {
      ProgramRun run;
      run.report.end = is_late ? End::timeout : End::cpu_timeout;
      measurement = unanswered(run, limits, "");
    }
    measurement.wall_ns = wall_ns;
    measurement.cpu_ns = cpu_ns;
    measurement.waited_ns = waited_ns;
    measurement.peak_bytes = 0;
    for (const pid_t process : processes_) *measurement.peak_bytes += resident_bytes_of(process);
  }

  /// Empty if the process has ended or its time is up.
  std::optional<Piece> ask(const std::string& text, const Limits& limits) {
    std::optional<Piece> reply = Piece::take_from(process_->output());
    if (reply) return reply;
    const auto is_whole = [&](const std::string&) {
      return (reply = Piece::take_from(process_->output())).has_value();
    };
    last_wall_ns_ = ask_program(*process_, text, limits, processes_, before_, is_whole).wall_ns;
    return reply;
  }

  /// Ends the process, and gives the verdict with the place where the function was.
  Measurement end_without_reply(const Limits& limits, SecondTry& second) {
    const bool still_runs = process_->listen({});
    const bool is_past_cpu = is_past(limits.cpu_timeout, ProcessUsage::of(processes_).cpu_ns - before_.cpu_ns);
    if (still_runs && interpreter_ != 0) {
      kill(interpreter_, SIGUSR1);  // It writes its stack and ends.
      process_->wait_for_end(kTimeToEnd);
    }
    ProgramRun run = process_->finish(&second);
    process_.reset();
    interpreter_ = 0;
    if (signal_in(run.report.wait_status) == SIGUSR1 || run.report.end == End::on_request)
      run.report.end = is_past_cpu ? End::cpu_timeout : End::timeout;

    const std::string printed = std::exchange(run.error_tail, {});
    Measurement measurement = unanswered(run, limits, "an answer");
    if (measurement.status == Status::wrong) measurement.status = Status::crash;
    measurement.wall_ns = last_wall_ns_;
    measurement.text = text_to_keep("", printed + users_stack());
    return measurement;
  }

  /// What Python's faulthandler has written, down to the server's own frames or its long list of modules.
  std::string users_stack() const {
    const std::string all = first_bytes_of(scratch_->path() / kStackFile, 16 * 1024).value_or("");
    std::string stack;
    for (const std::string_view line : split(all, "\n")) {
      if (line.ends_with(" in _timed_call") || line.starts_with("Extension modules")) break;
      stack += fmt::format("{}\n", line);
    }
    return stack;
  }

  /// A job that is pinned to a CPU lends it to the function.
  void follow_this_thread() const {
    cpu_set_t cpus{};
    if (process_ && interpreter_ != 0 && sched_getaffinity(0, sizeof cpus, &cpus) == 0)
      sched_setaffinity(interpreter_, sizeof cpus, &cpus);
  }

  std::mutex mutex_;
  std::optional<ScratchFolder> scratch_;
  std::optional<RunningProgram> process_;
  Processes processes_;    ///< As they were when it was ready.
  pid_t interpreter_ = 0;  ///< One of those, or 0.
  ProcessUsage before_;    ///< The call under way.
  std::int64_t last_wall_ns_ = 0;
  std::optional<Measurement> lasting_failure_;
};

namespace {

class FunctionTimer final : public SolverTimer {
 public:
  FunctionTimer(PreparedSolver solver, TimingMethod method) : solver_(std::move(solver)), method_(std::move(method)) {}

  Turn time(Instances instances, TurnRules rules) override {
    return solver_.function->time(solver_, method_, instances, rules.give_up_ns);
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override { return function_timer(solver_, method_); }

 private:
  PreparedSolver solver_;
  TimingMethod method_;
};

}  // namespace

bool names_function(std::string_view command) {
  const std::size_t colon = command.rfind(':');
  return colon != std::string_view::npos && colon + 1 < command.size() && command.substr(0, colon).ends_with(".py");
}

void give_function(const ExternalProgram& program, PreparedSolver& solver) {
  solver.function = std::make_shared<FunctionProcess>();
  solver.program.command = program.server;
  solver.program.fingerprint = program.fingerprint;
  if (!program.server.empty()) return;
  if (!names_function(program.command)) {
    throw BadInput(
        fmt::format("a Python solver is FILE.py:FUNCTION, such as mine.py:solve, not {}", in_quotes(program.command)));
  }
  const std::string file = file_and_function(program.command).first;
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
    throw BadInput(fmt::format("{}: there is no such file", file));
  solver.program.fingerprint = fingerprint_of_files(files_of_program({file}).own);
}

PreparedSolver with_own_process(PreparedSolver solver) {
  if (solver.function) solver.function = std::make_shared<FunctionProcess>();
  return solver;
}

std::unique_ptr<SolverTimer> function_timer(const PreparedSolver& solver, const TimingMethod& method) {
  return std::make_unique<FunctionTimer>(solver, method);
}

}  // namespace gridbench
