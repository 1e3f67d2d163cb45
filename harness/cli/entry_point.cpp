// gridbench::main: prepares the process, runs the command line, and turns a failure into a message and an exit code.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <exception>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "gridbench/gridbench.hpp"
#include "harness/call_scope.hpp"
#include "harness/cli/command.hpp"
#include "harness/measure/worker/serve.hpp"
#include "harness/measure/worker/worker.hpp"
#include "harness/process/pauses.hpp"

namespace gridbench {
namespace {

/// Each solver of each job takes one, and the usual limit is 1024.
void allow_many_descriptors() {
  constexpr rlim_t kEnough = 1 << 16;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, kEnough));
  setrlimit(RLIMIT_NOFILE, &limit);
}

/// All that changes the whole process is here, since a call of the library must do none of it.
void prepare_process() {
  allow_signal_handlers();
  count_continuations();
  // A file that is too large then fails to be written, like one on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // An ignored SIGCHLD, which a parent can pass on, would leave no child to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  // With a standard stream closed, the next file opened would take its number and get its text.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  allow_many_descriptors();
  keep_freed_memory();
  exit_if_a_thread_cannot_start(static_cast<int>(ExitCode::could_not_finish));
}

ExitCode run_and_explain(int argc, char** argv, const Extensions& extensions) {
  try {
    const Catalog catalog(extensions);
    if (is_started_as(kWorkerRole, argc, argv))
      run_as_started_child([&](Descriptor socket) { serve_solves(catalog, std::move(socket)); });
    const CallScope scope(catalog, {}, CallScope::WithThreads::new_starts);
    return run_command_line(argc, argv, catalog);
  } catch (const BadInput& error) {
    tell_user(error.what());
    return ExitCode::bad_input;
  } catch (const SolverCrashed& error) {
    tell_user(error.what());
    return ExitCode::finding;
  } catch (const Interrupted&) {
    tell_user("interrupted");
  } catch (const std::bad_alloc&) {
    tell_user("out of memory");
  } catch (const std::exception& error) {
    tell_user(error.what());
  }
  return ExitCode::could_not_finish;
}

}  // namespace

int main(int argc, char** argv, const Extensions& extensions) {
  prepare_process();
  return static_cast<int>(run_and_explain(argc, argv, extensions));
}

}  // namespace gridbench
