// What /proc says about processes. Any of them may end while it is looked at.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace gridbench {

using Processes = std::vector<pid_t>;

struct ProcessState {
  char letter = 'X';  ///< As `ps` shows it. That of a process that is gone is X.
  pid_t parent = 0;
  std::int64_t resident_bytes = 0;
  std::int64_t collected_cpu_ns = 0;  ///< Of the children that it has collected.
};

ProcessState state_of(pid_t process, const std::string& proc = "/proc");

/// Parents come before their children.
Processes descendants_of(pid_t ancestor, const std::string& proc = "/proc");

inline std::int64_t resident_bytes_of(pid_t process) { return state_of(process).resident_bytes; }

/// Resident memory, with a page that several processes share counted in equal parts. Asking stalls the process.
std::int64_t proportional_bytes_of(pid_t process);

/// Of all its threads, and of the children that it has collected.
std::int64_t cpu_ns_of(pid_t process, const ProcessState& state);
inline std::int64_t cpu_ns_of(pid_t process) { return cpu_ns_of(process, state_of(process)); }

/// How long it has been ready to run but without a CPU: the longest such time of any of its threads.
std::int64_t waited_ns_of(pid_t process);
std::int64_t waited_ns_of_this_thread();

/// Whether its first thread runs or is ready to.
inline bool is_running(pid_t process) { return state_of(process).letter == 'R'; }

/// Whether this process has more than one.
bool has_other_threads();

/// How many processes the kernel has killed for lack of memory since the machine started.
std::int64_t kills_for_memory();

}  // namespace gridbench
