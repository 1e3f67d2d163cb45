// How many threads there are.
#pragma once

#include <functional>

#include "base/cpus.hpp"

namespace gridbench {

/// `wanted`, or else, with one warning, as many as the process's limits leave room for. This thread is one of them.
int startable_threads(int wanted);

/// Calls `work` with exactly `jobs` threads available to oneTBB, this one included.
void with_threads(int jobs, const std::function<void()>& work);

/// Ends oneTBB's threads, unless some other thread uses them. It starts new ones when it needs them, which it does not
/// do in a fork that takes the old ones to be there.
void end_idle_threads();

/// From now on, the process exits with `code` if one of oneTBB's threads cannot start. Only for a process that is
/// gridbench's own.
void exit_if_a_thread_cannot_start(int code);

}  // namespace gridbench
