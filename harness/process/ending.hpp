// How a process ended, in words, and who is to blame for that: the program or the machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "gridbench/status.hpp"
#include "harness/process/watch.hpp"

namespace gridbench {

/// A program that prints this much more than the grid has cells is ended.
inline constexpr std::size_t kMostOutputBytes = 64 * kMebibyte;
inline constexpr std::size_t kKeptErrorBytes = 2048;

/// What a program's watcher saw.
struct WatcherReport {
  End end = End::by_itself;
  std::int32_t wait_status = 0;
  std::int64_t wall_ns = 0;
  std::int64_t cpu_ns = 0;
  std::int64_t waited_ns = 0;  ///< The part of wall_ns for which other work kept it from a CPU.
  std::int64_t peak_bytes = 0;
  std::int32_t start_error = 0;  ///< An errno, if the machine had no room for it.
  std::int32_t pauses = 0;
};

/// What a language's runtime or a library said anywhere on standard error.
struct Complaints {
  bool out_of_memory = false;
  bool thread_died = false;     ///< Of an exception. Java, Python and Rust then go on, and exit with code 0.
  bool has_bug = false;         ///< An exception that a runtime raises, and no program on purpose.
  bool partly_correct = false;  ///< A testlib checker's verdict, whose exit code is the score and may be 0.
};

struct ProgramRun {
  WatcherReport report;
  std::string output;
  std::string error_tail;
  Complaints complaints;
  bool output_was_cut = false;  ///< The program was ended for that.
};

/// The signal that ended a process, or 0. A shell or Java passes one on as 128 plus its number.
int signal_in(int wait_status);

/// Such as "signal 11, a segmentation fault".
std::string signal_text(int signal);

// The program's faults.

struct BadEnding {
  Status status;
  std::string reason;
};

/// Empty if it ended well, so that its output is to be judged.
std::optional<BadEnding> bad_ending_of(const ProgramRun& run, const Limits& limits);

/// Why output that is no right answer is a crash. Empty unless one of its threads died.
std::string dead_thread_in(const ProgramRun& run);

/// The line of standard error that most likely says what went wrong.
std::string_view complaint_in(std::string_view errors);

/// Whether it ended as a command does whose program or script is missing.
bool looks_unstarted(const ProgramRun& run);

/// Adds those in `errors`, a stretch of standard error.
void note_complaints(std::string_view errors, Complaints& complaints);

// The machine's faults. They are thrown as CannotFinish, so that no verdict is stored. `who` starts the message.

/// Whether an errno says that the machine has run out of something.
bool is_shortage(int error);

[[noreturn]] void fail_to_start(int error);

/// Whether a signal is one that people, schedulers and the kernel end other processes with.
bool is_order_to_end(int signal);

/// For a process that got such a signal, but not from us, or that is gone without a trace if that is 0. Throws
/// Interrupted instead if the same order reaches this process within a second.
[[noreturn]] void fail_for_lost_process(std::string_view who, int signal);

/// Throws if the limit that `ulimit` sets on CPU time or on the size of a file explains `signal`. Without `cpu_ns`, any
/// limit on CPU time explains a kill.
void rule_out_ulimit(std::string_view who, int signal, std::int64_t cpu_ns = kUnlimited);

/// For a process that was refused memory. Throws if `ulimit` leaves it less room than `limits` do.
void rule_out_memory_ulimit(std::string_view who, const Limits& limits);

/// Whether `ulimit` sets any limit on memory or CPU time, which may then explain what fails.
bool has_ulimit_on_memory_or_time();

/// Whether a program says in `messages` that the machine ran out of something.
bool tells_of_shortage(std::string_view messages);

/// Throws if it does, taking its word.
void rule_out_shortage(std::string_view who, std::string_view messages);

/// Throws only if the machine, when tried, is short of that too. The program wrote in `folder` or the temporary one.
void rule_out_lasting_shortage(std::string_view who, std::string_view messages, const std::filesystem::path& folder);

/// The line in which a compiler says that it crashed or ran out of something, which the source or the machine may have
/// caused. Empty if it only found errors.
std::string_view breakdown_in(std::string_view messages);

}  // namespace gridbench
