#include "base/threads.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <latch>
#include <mutex>
#include <string_view>
#include <system_error>
#include <thread>
#include <vector>

#include "base/limits.hpp"
#include "base/messages.hpp"

namespace gridbench {
namespace {

/// Starts threads until there are `wanted` or the system refuses, and ends them again.
int count_startable(int wanted) {
  // Beside its stack, a thread that allocates takes 64 MiB of addresses for malloc's arena, and its solves need some.
  constexpr std::size_t kAddressesOfThread = 128 * kMebibyte;
  std::latch counted_all(1);
  std::vector<std::thread> threads;
  std::vector<void*> reservations;
  threads.reserve(wanted);
  reservations.reserve(wanted);
  while (std::ssize(threads) + 1 < wanted) {
    void* addresses = mmap(nullptr, kAddressesOfThread, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (addresses == MAP_FAILED) break;
    reservations.push_back(addresses);
    try {
      threads.emplace_back([&] { counted_all.wait(); });
    } catch (const std::system_error&) {
      break;
    }
  }
  // A thread that ends may take an arena, so the reservations go first.
  for (void* addresses : reservations) munmap(addresses, kAddressesOfThread);
  counted_all.count_down();
  for (std::thread& thread : threads) thread.join();
  return static_cast<int>(threads.size()) + 1;
}

}  // namespace

int startable_threads(int wanted) {
  static std::mutex mutex;
  static int most_wanted = 1;
  static int startable = 1;
  const std::scoped_lock lock(mutex);
  if (wanted > most_wanted) {
    most_wanted = wanted;
    startable = count_startable(wanted);
    if (startable < wanted) {
      tell_user(fmt::format("warning: the limits on memory or processes leave room for only {} of {} threads",
                            startable, wanted));
    }
  }
  return std::min(wanted, startable);
}

void with_threads(int jobs, const std::function<void()>& work) {
  // The control caps every arena, solvers' own too. The arena is what allows more threads than cores.
  const tbb::global_control cap(tbb::global_control::max_allowed_parallelism, jobs);
  tbb::task_arena(jobs).execute(work);
}

void end_idle_threads() {
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  tbb::finalize(scheduler, std::nothrow);
}

/// oneTBB's threads start each other, so when that fails it throws where nothing can catch.
void exit_if_a_thread_cannot_start(int code) {
  static int exit_code = 0;
  exit_code = code;
  static const std::terminate_handler otherwise = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::exception& error) {
      if (std::string_view(error.what()).starts_with("pthread_create")) {
        tell_user("a thread cannot start; use fewer --jobs");
        _exit(exit_code);
      }
      otherwise();
    } catch (...) {
      otherwise();
    }
    otherwise();
  });
}

}  // namespace gridbench
