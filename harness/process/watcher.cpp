#include "harness/process/watcher.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>

#include "base/scratch_folder.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/pauses.hpp"
#include "harness/process/shell_words.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kWatchersRole = "watchers";

/// As at a contest, the stack may take all the memory. Returns the size that it got.
rlim_t let_stack_grow(rlim_t memory_bytes) {
  rlimit stack{};
  rlimit addresses{};
  getrlimit(RLIMIT_STACK, &stack);
  getrlimit(RLIMIT_AS, &addresses);
  // The C library reserves as much for each new thread, which the kernel refuses if it could never be had.
  constexpr rlim_t kThreadsToAllowFor = 32;
  const auto installed = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
  const rlim_t possible = std::min(installed / 4 * 3, addresses.rlim_cur / kThreadsToAllowFor);
  stack.rlim_cur = std::min(std::max<rlim_t>(std::min(memory_bytes, possible), 8 * kMebibyte), stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_cur;
}

/// What the program inherits.
void prepare_surroundings(std::int64_t memory_bytes) {
  // Java takes no more than 1 GiB, and Node must notice the end of the stack before it is reached.
  const rlim_t stack_bytes = std::min<rlim_t>(let_stack_grow(memory_bytes) / 16 * 15, 1024 * kMebibyte);
  setenv(kStackVariable, std::to_string(stack_bytes / 1024).c_str(), 1);
  setenv(kMemoryVariable, std::to_string(memory_bytes / kMebibyte).c_str(), 1);
}

/// No file that it writes is larger than its memory, so that a runaway program leaves the disk to the others.
bool enter_contest_folder(const std::string& folder, std::int64_t memory_bytes) {
  rlimit file_size{};
  getrlimit(RLIMIT_FSIZE, &file_size);
  file_size.rlim_cur = std::min<rlim_t>(file_size.rlim_cur, memory_bytes);
  setrlimit(RLIMIT_FSIZE, &file_size);
  setenv("ONLINE_JUDGE", "1", 1);
  setenv("LC_ALL", "C.UTF-8", 1);
  setenv("PWD", folder.c_str(), 1);
  return chdir(folder.c_str()) == 0;
}

/// Without a shell where none is needed, which saves its start and leaves one process to account for.
[[noreturn]] void become_program(const char* command, ShellWords& parsed, std::int32_t& start_error) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  errno = 0;
  if (!parsed.needs_shell && !parsed.words.empty()) {
    std::vector<char*> arguments(parsed.words.size() + 1);
    std::ranges::transform(parsed.words, arguments.begin(), [](ShellWord& word) { return word.text.data(); });
    execvp(arguments.front(), arguments.data());  // If this fails, the shell says why, or knows the word itself.
  }
  if (!is_shortage(errno)) execl("/bin/sh", "sh", "-c", command, nullptr);
  start_error = errno;
  _exit(127);
}

std::int64_t nanoseconds_in(const timeval& time) { return time.tv_sec * 1'000'000'000LL + time.tv_usec * 1000LL; }

rusage usage_of_collected() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage;
}

std::int64_t cpu_ns_in(const rusage& usage) { return nanoseconds_in(usage.ru_utime) + nanoseconds_in(usage.ru_stime); }

/// Kills and collects all that are below this process, which is a subreaper, so that none can escape.
void end_descendants() {
  // The children of a killed process become ours, so each round reaches those that the last one missed. Only a
  // process's own children are sure to keep their ids until they are killed.
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    bool any_killed = false;
    for (const pid_t process : descendants_of(getpid()))
      any_killed = (state_of(process).parent == getpid() && kill(process, SIGKILL) == 0) || any_killed;
    if (!any_killed) return;
    waitpid(-1, nullptr, 0);
  }
}

/// Returns a descriptor for reading the signals that a watcher heeds.
Descriptor hold_back_signals() {
  constexpr std::array kHeeded{SIGCHLD, SIGTERM, SIGINT, SIGHUP};
  sigset_t heeded;
  sigemptyset(&heeded);
  for (const int number : kHeeded) sigaddset(&heeded, number);
  sigprocmask(SIG_BLOCK, &heeded, nullptr);
  for (const int number : kHeeded) std::signal(number, SIG_DFL);
  return Descriptor(signalfd(-1, &heeded, SFD_CLOEXEC));
}

class Watcher {
 public:
  Watcher(const Usage& allowed, int socket) : allowed_(allowed), socket_(socket) {}

  /// Until the program ends or must be ended. Nothing of it is left afterwards.
  WatcherReport run(Message& request) {
    const auto memory_bytes = request.take<std::int64_t>();
    const std::string command = request.take_text();
    const std::string folder = request.take_text();
    ShellWords parsed = shell_words(command);
    prepare_surroundings(memory_bytes);
    if (!folder.empty() && !enter_contest_folder(folder, memory_bytes)) return {.start_error = errno};
    // A page that the fork shares, so that a failure to start cannot be taken for anything that a program does.
    void* page = mmap(nullptr, sizeof(std::int32_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED || signals_.number() < 0) return {.start_error = errno};
    std::int32_t& start_error = *static_cast<std::int32_t*>(page);

    const auto start = std::chrono::steady_clock::now();
    const pid_t program = fork();
    if (program < 0) return {.start_error = errno};
    if (program == 0) become_program(command.c_str(), parsed, start_error);
    report_.end = wait_for_end(program);
    report_.wall_ns = std::chrono::nanoseconds(woke_ - start).count();
    if (report_.end != End::by_itself) kill(-program, SIGKILL);
    end_descendants();
    report_.start_error = start_error;
    complete_report();
    return report_;
  }

 private:
  End wait_for_end(pid_t program) {
    constexpr std::int64_t kLookIntervalNs = 10'000'000;
    Watch watch(std::chrono::nanoseconds(std::min(kLookIntervalNs, allowed_.wall_ns)), [&] {
      // Parents come first, so a child that is collected meanwhile is missed, and never counted twice.
      Watched watched{descendants_of(getpid()), allowed_, cpu_ns_in(usage_of_collected())};
      for (const pid_t process : watched.processes) note_waiting(process);
      // Time that other work takes from it is not its own.
      if (allowed_.wall_ns != kUnlimited)
        watched.allowed.wall_ns += waited_ns_in(watch.used().wall_ns, watch.used().cpu_ns);
      return watched;
    });
    for (;;) {
      std::array<pollfd, 2> events{{{signals_.number(), POLLIN, 0}, {socket_, POLLIN, 0}}};
      const End overrun = watch.wait_for(events).value_or(End::by_itself);
      woke_ = std::chrono::steady_clock::now();
      signalfd_siginfo signal{};
      const bool signalled = events[0].revents != 0 && read(signals_.number(), &signal, sizeof signal) > 0;
      if (signalled && signal.ssi_signo != SIGCHLD) return End::on_request;
      if (overrun == End::memory) report_.peak_bytes = watch.used().memory_bytes;
      report_.cpu_ns = watch.used().cpu_ns;
      if (collect(program)) return End::by_itself;
      if (overrun != End::by_itself) return overrun;
      if (events[1].revents != 0) return End::on_request;
    }
  }

  /// Whether `program` has ended. Orphans that have ended are collected on the way.
  bool collect(pid_t program) {
    for (;;) {
      siginfo_t ended{};
      if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) return false;
      note_waiting(ended.si_pid);  // Its figures go when it is collected.
      waitpid(ended.si_pid, ended.si_pid == program ? &report_.wait_status : nullptr, 0);
      if (ended.si_pid == program) return true;
    }
  }

  void note_waiting(pid_t process) { waited_ns_[process] = std::max(waited_ns_[process], waited_ns_of(process)); }

  /// Its threads may also wait for each other, but not while one of them runs.
  std::int64_t waited_ns_in(std::int64_t wall_ns, std::int64_t cpu_ns) const {
    std::int64_t sum_ns = 0;
    for (const auto& [process, waited_ns] : waited_ns_) sum_ns += waited_ns;
    return std::min(sum_ns, std::max<std::int64_t>(wall_ns - cpu_ns, 0));
  }

  void complete_report() {
    const rusage usage = usage_of_collected();
    // A process whose parent is killed before collecting it may be missing from the total.
    report_.cpu_ns = std::max(report_.cpu_ns, cpu_ns_in(usage));
    report_.peak_bytes = std::max<std::int64_t>(report_.peak_bytes, usage.ru_maxrss * 1024);
    report_.waited_ns = waited_ns_in(report_.wall_ns, report_.cpu_ns);
    report_.pauses = static_cast<std::int32_t>(pauses_so_far());
    if (report_.end == End::by_itself && report_.peak_bytes > allowed_.memory_bytes) report_.end = End::memory;
    if (report_.end == End::by_itself && report_.cpu_ns > allowed_.cpu_ns) report_.end = End::cpu_timeout;
  }

  Usage allowed_;
  int socket_;
  Descriptor signals_ = hold_back_signals();
  WatcherReport report_;
  std::map<pid_t, std::int64_t> waited_ns_;
  std::chrono::steady_clock::time_point woke_;
};

[[noreturn]] void become_watcher(Message& request, int socket) {
  // Each has a session of its own, as the scheduler shares the CPUs out between sessions first.
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const auto cpus = request.take<cpu_set_t>();
  sched_setaffinity(0, sizeof cpus, &cpus);
  Watcher watcher(request.take<Usage>(), socket);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // The kernel drops the descriptors for which there is no room.
  WatcherReport report{.start_error = EMFILE};
  if (request.descriptors().size() == STDERR_FILENO + 1) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream)
      dup2(request.descriptors()[stream].number(), stream);
    request.descriptors().clear();
    report = watcher.run(request);
  }
  Message().put_bytes(&report, sizeof report).send(socket);
  _exit(0);
}

/// It outlives a gridbench that is killed, and so is the one to clear up after it.
void be_parent_of_watchers(Descriptor socket) {
  const pid_t self = getpid();
  const pid_t gridbench = getppid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  serve(socket, [&](Message& request, Message&) { become_watcher(request, socket.number()); });
  if (getpid() != self) return;
  end_descendants();
  pollfd hang_up{socket.number(), 0, 0};
  if (poll(&hang_up, 1, 0) == 0) return;
  // A process's files close one by one, and all before its children get another parent.
  for (int waits = 0; waits < 1000 && getppid() == gridbench; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  remove_abandoned_scratch_folders(temporary_folder());
}

/// Runs before `main` and before the program's own static objects are made, so it needs nothing from a host, and
/// nothing of the host happens twice. The C library passes it the arguments.
[[gnu::constructor(101)]] void be_parent_of_watchers_if_asked(int argc, char** argv) {
  if (is_started_as(kWatchersRole, argc, argv)) run_as_started_child(be_parent_of_watchers);
}

std::mutex parent_of_watchers_mutex;
std::shared_ptr<Child> parent_of_watchers;

std::shared_ptr<Child> new_watcher() {
  std::unique_lock lock(parent_of_watchers_mutex);
  if (!parent_of_watchers) parent_of_watchers = Child::start(own_program(), kWatchersRole, Child::Place::apart);
  const std::shared_ptr<Child> parent = parent_of_watchers;
  lock.unlock();
  return Child::fork_of(parent);
}

}  // namespace

std::shared_ptr<Child> start_watched(const Launch& launch, const std::filesystem::path& folder, const Limits& limits,
                                     const std::array<int, 3>& streams) {
  constexpr std::chrono::nanoseconds kForever(kUnlimited);
  const auto memory_bytes = static_cast<std::int64_t>(limits.memory_bytes);
  const Usage allowed{limits.timeout.value_or(kForever).count(), limits.cpu_timeout.value_or(kForever).count(),
                      memory_bytes + static_cast<std::int64_t>(launch.runtime_bytes)};
  cpu_set_t cpus{};
  sched_getaffinity(0, sizeof cpus, &cpus);
  Message request;
  request.put_bytes(&cpus, sizeof cpus).put_bytes(&allowed, sizeof allowed);
  request.put_bytes(&memory_bytes, sizeof memory_bytes).put(launch.command).put(folder.native());
  std::shared_ptr<Child> watcher = new_watcher();
  if (!watcher || !watcher->send(request, streams)) fail_for_lost_process("the process that starts programs", 0);
  return watcher;
}

void end_parent_of_watchers() {
  const std::scoped_lock lock(parent_of_watchers_mutex);
  if (parent_of_watchers) std::exchange(parent_of_watchers, nullptr)->dismiss();
}

}  // namespace gridbench
