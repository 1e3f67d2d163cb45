// Times a program that stays for all the queries of a grid, and converses through pipes. After a query that fails, the
// next gets a new process.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/timers/conversation.hpp"
#include "harness/measure/timers/programs.hpp"
#include "harness/process/program.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

using std::chrono::nanoseconds;

/// For a program to finish what it prints after an answer.
constexpr std::int64_t kSettlingNs = 20'000'000;

/// The whole lines so far, without the blank ones at either end.
std::string whole_lines_in(const std::string& output) {
  return std::string(trimmed(plain_text(output.substr(0, output.find_last_of("\r\n") + 1)), kWhiteSpace));
}

/// A path is one line, or a number and then a line of moves. Anything else is wrong, and not worth waiting for.
bool is_whole_path(const Instance& instance, const std::string& output) {
  const std::string lines = whole_lines_in(output);
  return !lines.empty() && (!parse_number<double>(lines) || read_answer(instance, lines).fault.empty());
}

std::string grid_text(const Instance& instance) {
  constexpr std::string_view kFirstLine = "grid {rows} {cols}";
  const auto format = traits_of(instance.problem).has_values ? cost_format(kFirstLine) : digit_format(kFirstLine);
  return format->format({.grid = instance.grid});
}

std::string query_text(const Instance& instance) {
  const bool has_sources = traits_of(instance.problem).ends == Ends::sources;
  std::string text = has_sources ? fmt::format("query {}", instance.sources.size()) : "query";
  for (const Cell cell : has_sources ? instance.sources : std::vector{instance.start, instance.goal}) {
    text += fmt::format(" {} {}", cell.row, cell.col);
  }
  return text + '\n';
}

/// Counts each byte of a growing output once, since a program waits while its pipe is not read.
class TokenCounter {
 public:
  /// In the whole lines.
  std::int64_t count(std::string_view output) {
    std::string_view fresh = output.substr(counted_bytes_);
    fresh = fresh.substr(0, fresh.find_last_of("\r\n") + 1);
    counted_bytes_ += fresh.size();
    bool was_space = true;
    for (const unsigned char byte : fresh) tokens_ += std::exchange(was_space, byte <= ' ') && byte > ' ' ? 1 : 0;
    return tokens_;
  }

 private:
  std::size_t counted_bytes_ = 0;
  std::int64_t tokens_ = 0;
};

class PersistentProgram final : public GridProgram {
 public:
  PersistentProgram(const PreparedSolver& solver, Instance instance, const Limits& limits)
      : solver_(solver), first_(std::move(instance)), limits_(limits) {}

  ~PersistentProgram() override {
    if (!process_) return;
    process_->close_input();
    process_->wait_for_end(kTimeToEnd);
  }

  std::optional<Measurement> prepare() override {
    return with_second_try([&](SecondTry& second) { return try_to_prepare(second); });
  }

  Measurement answer(const Instance& instance) override {
    return with_second_try([&](SecondTry& second) { return try_to_answer(instance, second); });
  }

 private:
  std::optional<Measurement> try_to_prepare(SecondTry& second) {
    const std::string text = grid_text(first_);
    process_.emplace(solver_.program, std::nullopt, limits_of_process(limits_), most_output_bytes(first_));
    processes_.clear();
    before_ = {};
    const Reply reply =
        ask(text, limits_of_build(limits_), [](const std::string& output) { return !whole_lines_in(output).empty(); });
    if (reply.lines == "ready") {
      solver_.history->has_started = true;
      processes_ = process_->processes();
      settle();
      process_->output().clear();
      // A process that replaces a failed one leaves the figures as they are, so that the grid has one index.
      if (index_ns_ == 0) {
        index_ns_ = reply.wall_ns;
        index_bytes_ = ProcessUsage::of(processes_).resident_bytes;
      }
      return std::nullopt;
    }
    // An interpreter that fails to start may say so on standard output, and then exit.
    if (reply.lines) process_->wait_for_end(kTimeToEnd);
    const ProgramRun run = end_process(second);
    check_started(solver_, run);
    Measurement failure = unprepared(run, limits_, "printing ready");
    if (reply.lines && run.report.end == End::on_request) {
      failure.status = Status::wrong;
      failure.reason = "expected \"ready\" after the grid, but found " + in_quotes(*reply.lines);
    }
    return failure;
  }

  Measurement try_to_answer(const Instance& instance, SecondTry& second) {
    // What it has done since its last answer is no fault of this query.
    if (process_ && (!process_->listen(nanoseconds(0)) || has_said_more())) process_.reset();
    if (!process_ && !lasting_failure_) lasting_failure_ = prepare();
    if (lasting_failure_) return *lasting_failure_;

    const std::string query = query_text(instance);
    const bool is_field = traits_of(instance.problem).ends == Ends::sources;
    TokenCounter numbers;
    before_ = ProcessUsage::of(processes_);
    const std::int64_t own_wait_before_ns = waited_ns_of_this_thread();
    const Reply reply = ask(query, limits_, [&](const std::string& output) {
      return is_field ? numbers.count(output) >= instance.grid->cell_count() : is_whole_path(instance, output);
    });
    // The clock also runs while this thread waits for a CPU to read the answer with.
    const std::int64_t own_wait_ns = waited_ns_of_this_thread() - own_wait_before_ns;
    if (reply.lines) settle();
    const ProcessUsage after = ProcessUsage::of(processes_);
    const std::int64_t cpu_ns = std::max<std::int64_t>(after.cpu_ns - before_.cpu_ns, 0);

    Measurement measurement = verdict_on(reply, instance, cpu_ns, second);
    measurement.wall_ns = reply.wall_ns;
    measurement.index_ns = index_ns_;
    measurement.index_bytes = index_bytes_;
    if (after.resident_bytes == 0) return measurement;  // It has gone, and its figures with it.
    measurement.cpu_ns = cpu_ns;
    measurement.waited_ns = std::clamp<std::int64_t>(after.waited_ns - before_.waited_ns + own_wait_ns, 0,
                                                     std::max<std::int64_t>(reply.wall_ns - cpu_ns, 0));
    measurement.peak_bytes = after.resident_bytes;
    return measurement;
  }

  struct Reply {
    std::optional<std::string> lines;  ///< Empty if the program ended or its time was up.
    std::int64_t wall_ns = 0;
  };

  template <class IsWhole>
  Reply ask(const std::string& text, const Limits& limits, IsWhole is_whole) {
    std::size_t seen = 0;
    const Exchange exchange = ask_program(*process_, text, limits, processes_, before_, [&](const std::string& output) {
      return output.find_first_of("\r\n", std::exchange(seen, output.size())) != std::string::npos && is_whole(output);
    });
    return {exchange.has_reply ? std::optional(whole_lines_in(process_->output())) : std::nullopt, exchange.wall_ns};
  }

  /// Until it waits for input again. What it prints until then belongs to this query and not to the next.
  void settle() {
    constexpr nanoseconds kStep = std::chrono::microseconds(20);
    const std::int64_t end_ns = now_ns() + kSettlingNs;
    while (std::ranges::any_of(processes_, is_running) && now_ns() < end_ns) process_->listen(kStep);
    process_->listen(nanoseconds(0));
  }

  bool has_said_more() {
    const std::string rest = std::exchange(process_->output(), {});
    return !trimmed(rest, kWhiteSpace).empty();
  }

  Measurement verdict_on(const Reply& reply, const Instance& instance, std::int64_t cpu_ns, SecondTry& second) {
    const bool took_too_long = is_past(limits_.cpu_timeout, cpu_ns);
    if (!reply.lines || took_too_long) {
      ProgramRun run = end_process(second);
      if (took_too_long) run.report.end = End::cpu_timeout;
      return unanswered(run, limits_, "an answer");
    }
    const std::string output = plain_text(std::exchange(process_->output(), {}));
    Measurement measurement = Measurement::of_text(instance, output);
    measurement.text = text_to_keep(output, process_->error_tail());
    // More of the same may follow.
    if (measurement.status != Status::ok && !measurement.answer) process_.reset();
    return measurement;
  }

  ProgramRun end_process(SecondTry& second) {
    ProgramRun run = process_->finish(&second);
    process_.reset();
    return run;
  }

  const PreparedSolver& solver_;
  Instance first_;  ///< For its problem and its grid.
  Limits limits_;
  std::optional<RunningProgram> process_;
  Processes processes_;  ///< As they were when it was ready.
  ProcessUsage before_;  ///< The query under way.
  std::optional<Measurement> lasting_failure_;
  std::int64_t index_ns_ = 0;
  std::int64_t index_bytes_ = 0;
};

}  // namespace

std::unique_ptr<SolverTimer> persistent_timer(const PreparedSolver& solver, const TimingMethod& method) {
  return grid_program_timer(solver, method, [](const auto& same, const Instance& instance, const Limits& limits) {
    return std::make_unique<PersistentProgram>(same, instance, limits);
  });
}

std::int64_t round_trip_ns() {
  RunningProgram echo("cat", std::nullopt, {}, kMebibyte);
  std::array<std::int64_t, 101> times{};
  for (std::int64_t& time : times) {
    // As between two queries, the program has time to fall asleep.
    echo.listen(std::chrono::microseconds(100));
    echo.output().clear();
    const std::int64_t start_ns = now_ns();
    echo.send("query 0 0 0 0\n");
    while (echo.output().empty() && echo.listen()) {
    }
    time = now_ns() - start_ns;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace gridbench
