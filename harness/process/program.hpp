// A shell command that runs under a watcher, and the streams to and from it.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/scratch_folder.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/watcher.hpp"

namespace gridbench {

/// A program that gets an order to end, or says that the machine ran out of something, may have brought that on itself.
/// So it is tried again, and blamed only if that recurs and the machine shows no cause for it.
struct SecondTry {
  bool is_due = false;
  int failures = 0;
  std::int64_t kills_for_memory = 0;  ///< On the machine, before it.
};

/// Calls `attempt` with a SecondTry, and again while that is due.
template <class Attempt>
auto with_second_try(const Attempt& attempt) {
  SecondTry second;
  auto result = attempt(second);
  while (std::exchange(second.is_due, false)) result = attempt(second);
  return result;
}

class RunningProgram {
 public:
  /// Standard input is a file that holds `input`, or without one a pipe that send() feeds.
  /// The program is ended if output() grows past `most_output`. Messages call it `name`, or else by its command.
  RunningProgram(const Launch& launch, std::optional<std::string_view> input, const Limits& limits,
                 std::size_t most_output, const std::string& name = {});
  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;
  /// Ends the program, and waits until nothing of it is left.
  ~RunningProgram();

  /// Never waits: what the pipe does not take now goes out during listen().
  void send(std::string_view text);
  void close_input();

  /// Waits for the next thing that the program writes, for no longer than `patience` or a twentieth of a second.
  /// False once the program has ended and all that it wrote is here. Throws Interrupted.
  bool listen(std::chrono::nanoseconds patience = std::chrono::seconds(1));

  /// Returns when the program has ended, or after `patience`, or on an interruption.
  void wait_for_end(std::chrono::nanoseconds patience);

  /// The caller may take away what it has read.
  std::string& output() { return run_.output; }
  std::string& error_tail() { return run_.error_tail; }
  Processes processes() const { return descendants_of(watcher_->id()); }

  /// Ends the program if it still runs; its report then says `on_request`. Call it once. Throws Interrupted, and
  /// CannotFinish if the machine is to blame for its end. Without `second`, it is blamed wherever it may be.
  ProgramRun finish(SecondTry* second = nullptr);

 private:
  enum Stream : std::size_t { kInput, kOutput, kErrors, kStreams };

  void rule_out_machine(SecondTry* second);
  void receive_report();
  bool exchange(std::chrono::nanoseconds patience);
  void write_input();
  void read_into(Stream stream, std::string& text);
  void ask_to_end();

  std::string name_;
  Limits limits_;
  std::size_t most_output_;
  std::optional<ScratchFolder> own_folder_;
  std::array<Descriptor, kStreams> streams_;  ///< Each is closed when it has ended.
  Descriptor input_reader_;                   ///< With this open, writing to a dead program raises no SIGPIPE.
  std::string unsent_;
  std::size_t sent_ = 0;
  ProgramRun run_;
  std::shared_ptr<Child> watcher_;
  bool asked_to_end_ = false;
  bool watcher_is_done_ = false;
  bool has_report_ = false;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
};

/// Runs it to its end, with a second try. `input` is a file in memory, so the program may read it whenever it likes, or
/// never. The output comes back as plain_text() gives it. Throws as finish() does, once nothing of the program is left.
ProgramRun run_program(const Launch& launch, std::string_view input, const Limits& limits, std::size_t most_output);

}  // namespace gridbench
