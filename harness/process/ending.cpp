#include "harness/process/ending.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <latch>
#include <system_error>
#include <thread>
#include <vector>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/outputs.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases,
                             [&](std::string_view phrase) { return text.find(phrase) != std::string_view::npos; });
}

double seconds_in(std::optional<std::chrono::nanoseconds> limit) {
  return std::chrono::duration<double>(limit.value_or(std::chrono::seconds(0))).count();
}

/// Such as "solve.sh: 3: ..." or "./solve: line 3: ...". That script has started, whatever tool it lacks on this case.
bool is_complaint_of_script(std::string_view complaint) {
  complaint = trimmed(complaint, " \r\n");
  const auto [speaker, rest] = split_at_first(complaint.substr(complaint.find_last_of('\n') + 1), ':');
  std::string_view place = trimmed(split_at_first(rest, ':').first);
  if (place.starts_with("line ")) place.remove_prefix(5);
  const std::string_view name = speaker.substr(speaker.find_last_of('/') + 1);
  return parse_number<int>(place) > 0 && name != "sh" && name != "bash";
}

/// Such as `it exited with code 7: "last words"`.
std::string how_it_ended(const ProgramRun& run) {
  const int status = run.report.wait_status;
  const std::string how = signal_in(status) == 0 ? fmt::format("it exited with code {}", WEXITSTATUS(status))
                                                 : "it was ended by " + signal_text(signal_in(status));
  const std::string_view complaint = complaint_in(run.error_tail);
  return complaint.empty() ? how : how + ": " + in_quotes(complaint);
}

std::optional<rlim_t> ulimit_on(int resource) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_cur;
}

std::string in_small_letters(std::string_view text) {
  std::string small(text);
  for (char& letter : small) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return small;
}

/// In small letters.
using Signs = std::initializer_list<std::string_view>;

const Signs kSignsOfFullDisk{"no space left on device", "disk quota exceeded"};
const Signs kSignsOfLargeFile{"file too large", "file size limit exceeded"};
/// No process or thread could start, or the loader found no addresses.
const Signs kSignsOfRefusedThread{"resource temporarily unavailable", "cannot fork",
                                  "fork: cannot allocate memory",     "can't start new thread",
                                  "unable to create native thread",   "failed to map segment"};
const Signs kSignsOfRefusedFile{"too many open files in system", "shared object file: error 24",
                                "shared object file: too many open"};

/// The first line of `messages` that holds one of `signs`; empty if none does.
std::string_view line_with(std::string_view messages, Signs signs) {
  for (const std::string_view line : split(messages, "\r\n")) {
    if (mentions_any(in_small_letters(line), signs)) return trimmed(line);
  }
  return {};
}

std::string_view shortage_in(std::string_view messages) {
  for (const Signs signs : {kSignsOfFullDisk, kSignsOfRefusedThread, kSignsOfRefusedFile}) {
    if (const std::string_view line = line_with(messages, signs); !line.empty()) return line;
  }
  return ulimit_on(RLIMIT_FSIZE) ? line_with(messages, kSignsOfLargeFile) : std::string_view();
}

bool has_room_for_threads() {
  // More than a language's runtime starts on a large machine.
  constexpr std::size_t kPlenty = 512;
  if (ulimit_on(RLIMIT_AS) || ulimit_on(RLIMIT_DATA)) return false;  // These may leave no room for the stacks.
  std::latch all_tried(1);
  std::vector<std::jthread> threads;
  threads.reserve(kPlenty);
  bool has_room = true;
  try {
    while (threads.size() < kPlenty) threads.emplace_back([&] { all_tried.wait(); });
  } catch (const std::system_error&) {
    has_room = false;
  }
  all_tried.count_down();
  return has_room;
}

bool has_room_for_open_files() {
  constexpr std::size_t kPlenty = 64;
  std::vector<Descriptor> files;
  while (files.size() < kPlenty) {
    if (files.emplace_back(open("/dev/null", O_RDONLY | O_CLOEXEC)).number() < 0) return false;
  }
  return true;
}

/// A program may have removed what it could not finish, so a little room is not enough.
bool has_room_on_disk(const std::filesystem::path& folder) {
  constexpr rlim_t kPlenty = 64 * kMebibyte;
  if (access(folder.c_str(), W_OK) != 0) return true;
  const auto bytes = static_cast<off_t>(std::min(kPlenty, ulimit_on(RLIMIT_FSIZE).value_or(kPlenty)));
  return posix_fallocate(unnamed_file_in(folder).number(), 0, bytes) == 0;
}

}  // namespace

int signal_in(int wait_status) {
  if (WIFSIGNALED(wait_status)) return WTERMSIG(wait_status);
  const int passed_on = WEXITSTATUS(wait_status) - 128;
  return passed_on > 0 && passed_on < 32 ? passed_on : 0;
}

std::string signal_text(int signal) {
  const auto called = [&](std::string_view meaning) { return fmt::format("signal {}, {}", signal, meaning); };
  switch (signal) {
    case SIGSEGV: return called("a segmentation fault");
    case SIGBUS: return called("a bus error");
    case SIGFPE: return called("an arithmetic fault");
    case SIGILL: return called("an illegal instruction");
    case SIGTRAP: return called("a trap");
    case SIGABRT: return called("an abort");
    default: return fmt::format("signal {} ({})", signal, strsignal(signal));
  }
}

void note_complaints(std::string_view errors, Complaints& complaints) {
  // An allocation that is refused outright never shows as resident memory.
  if (mentions_any(errors, {"std::bad_alloc",                  // C++
                            "Cannot allocate memory",          // C's perror
                            "MemoryError",                     // Python and Java
                            "memory allocation of ",           // Rust
                            "out of memory",                   // Go and Node
                            "Array buffer allocation failed",  // Node
                            "ERR_WORKER_OUT_OF_MEMORY"}))
    complaints.out_of_memory = true;
  if (mentions_any(errors, {"Exception in thread ",                      // Java and Python
                            "thrown from the UncaughtExceptionHandler",  // Java
                            "Exception ignored in thread ",              // Python's _thread
                            "Process Process-",                          // Python's multiprocessing
                            "' panicked at", ") panicked at"}))          // Rust
    complaints.thread_died = true;
  if (mentions_any(errors, {"\nIndexError", "\nKeyError", "\nNameError", "\nTypeError", "\nAttributeError",  // Python
                            "\nUnboundLocalError", "\nZeroDivisionError", "\nRecursionError", "\nModuleNotFoundError",
                            "IndexOutOfBoundsException", "NullPointerException", "StackOverflowError",  // Java
                            "index out of bounds: the len", "runtime error: index out",
                            "std::out_of_range"}))  // Rust, Go and C++
    complaints.has_bug = true;
  if (errors.starts_with("partially correct (") || mentions_any(errors, {"\npartially correct ("}))
    complaints.partly_correct = true;
}

std::string dead_thread_in(const ProgramRun& run) {
  return run.complaints.thread_died ? "one of its threads died: " + in_quotes(complaint_in(run.error_tail)) : "";
}

std::string_view complaint_in(std::string_view errors) {
  const std::vector<std::string_view> lines = split(trimmed(errors, " \t\r\n"), "\r\n");
  // Java, Go, Rust and Node follow their message with a trace, a hint or a version.
  const auto is_message = [](std::string_view line) {
    return line.starts_with("Exception in thread \"") || line.starts_with("panic: ") ||
           line.starts_with("fatal error: ") || mentions_any(line, {"' panicked at", ") panicked at", "Error: "});
  };
  const auto message = std::find_if(lines.rbegin(), lines.rend(), is_message);
  return message != lines.rend() ? *message : lines.empty() ? std::string_view() : lines.back();
}

std::optional<BadEnding> bad_ending_of(const ProgramRun& run, const Limits& limits) {
  if (run.output_was_cut)
    return BadEnding{Status::wrong,
                     fmt::format("its output is past the limit of {} MiB", kMostOutputBytes / kMebibyte)};
  switch (run.report.end) {
    case End::timeout:
    case End::on_request:
      return BadEnding{Status::timeout, fmt::format("no answer within {} s", seconds_in(limits.timeout))};
    case End::cpu_timeout:
      return BadEnding{Status::timeout,
                       fmt::format("no answer within {} s of CPU time", seconds_in(limits.cpu_timeout))};
    case End::memory:
      return BadEnding{Status::memory, fmt::format("it needs more than {} MiB", limits.memory_bytes / kMebibyte)};
    case End::by_itself: break;
  }
  const bool failed = run.report.wait_status != 0;
  if (run.complaints.out_of_memory && (failed || run.complaints.thread_died))
    return BadEnding{Status::memory, "it could not get the memory that it asked for"};
  if (failed) return BadEnding{Status::crash, how_it_ended(run)};
  return std::nullopt;
}

// The shell's codes for a missing or unusable program, its complaint about syntax, and what the usual interpreters
// say of a missing script.
bool looks_unstarted(const ProgramRun& run) {
  const int status = run.report.wait_status;
  if (run.report.end != End::by_itself || !WIFEXITED(status) || WEXITSTATUS(status) == 0 || !run.output.empty())
    return false;
  const std::string_view complaint = run.error_tail;
  if (is_complaint_of_script(complaint)) return false;
  const int code = WEXITSTATUS(status);
  return ((code == 126 || code == 127) && !complaint.empty()) || (code == 2 && complaint.starts_with("sh: ")) ||
         mentions_any(complaint, {"can't open file", "Could not find or load main class", "Unable to access jarfile",
                                  "Cannot find module", "Can't open perl script"});
}

bool is_shortage(int error) { return error == EAGAIN || error == ENOMEM || error == EMFILE || error == ENFILE; }

void fail_to_start(int error) {
  throw CannotFinish(fmt::format("no process can be started: {}", std::strerror(error)));
}

bool is_order_to_end(int signal) {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

void fail_for_lost_process(std::string_view who, int signal) {
  // A scheduler signals a job's processes one by one, and may reach that one first.
  for (int waits = 0; waits < 20 && !interrupted(); ++waits) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  if (interrupted()) throw Interrupted();
  if (signal == 0) throw CannotFinish(fmt::format("{} was lost, or could not start", who));
  throw CannotFinish(
      fmt::format("{} was ended from outside, by {}{}", who, signal_text(signal),
                  signal == SIGKILL ? "; if the machine ran out of memory, lower --memory or --jobs" : ""));
}

void rule_out_ulimit(std::string_view who, int signal, std::int64_t cpu_ns) {
  // The kernel counts that time by its ticks, which can be somewhat ahead of the exact count.
  const std::optional<rlim_t> seconds = ulimit_on(RLIMIT_CPU);
  if (seconds && (signal == SIGXCPU || (signal == SIGKILL && static_cast<rlim_t>(cpu_ns / 500'000'000) >= *seconds)))
    throw CannotFinish(fmt::format("{} was ended under a limit of {} s of CPU time; raise ulimit -t", who, *seconds));
  if (signal == SIGXFSZ && ulimit_on(RLIMIT_FSIZE))
    throw CannotFinish(fmt::format("{} was ended at the limit on the size of a file; raise ulimit -f", who));
}

void rule_out_memory_ulimit(std::string_view who, const Limits& limits) {
  // A process reserves more than it touches, as a growing array does.
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (const std::optional<rlim_t> bytes = ulimit_on(resource); bytes && *bytes / 2 < limits.memory_bytes) {
      throw CannotFinish(
          fmt::format("{} was refused memory under a limit of {} MiB; raise ulimit -{}, or lower --memory", who,
                      *bytes / kMebibyte, resource == RLIMIT_AS ? 'v' : 'd'));
    }
  }
}

bool has_ulimit_on_memory_or_time() { return ulimit_on(RLIMIT_AS) || ulimit_on(RLIMIT_DATA) || ulimit_on(RLIMIT_CPU); }

bool tells_of_shortage(std::string_view messages) { return !shortage_in(messages).empty(); }

void rule_out_shortage(std::string_view who, std::string_view messages) {
  if (const std::string_view line = shortage_in(messages); !line.empty())
    throw CannotFinish(fmt::format("{} failed by a fault of the machine: {}", who, line));
}

void rule_out_lasting_shortage(std::string_view who, std::string_view messages, const std::filesystem::path& folder) {
  const auto unless = [&](Signs signs, const auto& has_room) {
    if (const std::string_view line = line_with(messages, signs); !line.empty() && !has_room())
      rule_out_shortage(who, line);
  };
  unless(kSignsOfFullDisk, [&] { return has_room_on_disk(folder) && has_room_on_disk(temporary_folder()); });
  unless(kSignsOfLargeFile, [] { return !ulimit_on(RLIMIT_FSIZE); });
  unless(kSignsOfRefusedThread, has_room_for_threads);
  unless(kSignsOfRefusedFile, has_room_for_open_files);
}

std::string_view breakdown_in(std::string_view messages) {
  if (const std::string_view line = shortage_in(messages); !line.empty()) return line;
  return line_with(
      messages,
      {"cannot allocate memory", "out of memory", "memory exhausted", "memoryerror", "insufficient memory",
       "could not reserve enough space", "failed to reserve", "too many open files", "input/output error",
       "cpu time limit exceeded",
       // How GCC, its linker, Clang, Go and Rust say that they crashed or were ended, as for lack of memory
       "internal compiler error", "signal terminated program", "terminated with signal", "unable to execute command",
       "segmentation fault", "signal: killed", "signal: terminated", "(signal: "});
}

}  // namespace gridbench
