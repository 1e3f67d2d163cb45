// Notices when the process has stood still: Ctrl-Z, a suspended job, a frozen container, a laptop's sleep. What was
// measured across such a pause is false, and may even be a false timeout.
#pragma once

#include <cstdint>

namespace gridbench {

/// From now on, counts each SIGCONT as a pause. Only for a process that is gridbench's own.
void count_continuations();

/// Starts a thread that notices long pauses without any signal, unless it runs already.
void watch_for_pauses();
void stop_watching_for_pauses();

/// For a pause that only another process has seen.
void note_pause();

/// Grows with every pause.
std::uint64_t pauses_so_far();

/// Calls `work`, and after a pause `undo` and `work` again. A process that is paused all the time, as some schedulers
/// and throttles do it, must still come to an end, so the last of a few tries stands.
template <class Work, class Undo>
void do_without_pause(Work&& work, Undo&& undo) {
  constexpr int kMostTries = 8;
  for (int tries = 1;; ++tries) {
    const std::uint64_t pauses = pauses_so_far();
    work();
    if (pauses_so_far() == pauses || tries == kMostTries) return;
    undo();
  }
}

}  // namespace gridbench
