#include "harness/process/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <spawn.h>
#include <stdio_ext.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <thread>
#include <vector>

#include "base/errors.hpp"
#include "base/threads.hpp"
#include "harness/process/ending.hpp"

namespace gridbench {
namespace {

/// With a role after it, this makes a program a Child, whose socket has the number below.
constexpr std::string_view kChildFlag = "--serve-gridbench";
constexpr int kChildSocket = 3;

/// Empty if somebody else has collected it, as a host that ignores SIGCHLD does.
std::optional<int> collect_own_child(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

/// What a child has printed must not be lost when it is killed, nor be printed again by a fork.
void flush_printed_text() {
  std::cout.flush();
  std::fflush(nullptr);
}

/// What the parent has yet to write is the parent's. It cannot flush before the fork, since that would wait for any
/// thread that is reading a stream. The newest stream leads to all the others.
void drop_unwritten_text() {
  FILE* newest = std::fopen("/dev/null", "r");
  if (newest == nullptr) return;
  for (FILE* stream = newest; stream != nullptr; stream = stream->_chain) {
    if (__fpending(stream) > 0) __fpurge(stream);
  }
  std::fclose(newest);
}

/// A dump takes long, and a crash that is a verdict needs none.
void forbid_core_dumps() {
  // The kernel ignores the limit when it pipes a dump to a handler, except for exactly 1. No file is that small either.
  const rlimit one_byte{1, 1};
  setrlimit(RLIMIT_CORE, &one_byte);
  // A hard limit of 0 cannot be raised to that. The dump then at least leaves out the process's memory.
  const Descriptor filter(open("/proc/self/coredump_filter", O_WRONLY | O_CLOEXEC));
  [[maybe_unused]] const ssize_t written = write(filter.number(), "0", 1);
}

void take_over_signals() {
  // A terminal and a scheduler signal every process of a job. It is for gridbench to end its children.
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_IGN);
  // The handlers of a host or a sanitizer would hide how a process ended.
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU, SIGCHLD})
    std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

/// Nothing may return into the code of the process that this one is a copy of, and its destructors could do harm to
/// the original's files.
[[noreturn]] void run_as_child(const std::function<void(Descriptor)>& work, Descriptor socket) {
  try {
    take_over_signals();
    forbid_core_dumps();
    keep_freed_memory();
    exit_if_a_thread_cannot_start(kShortageExitCode);
    std::atexit([] {
      flush_printed_text();
      _exit(0);
    });
    work(std::move(socket));
    _exit(0);
  } catch (const std::bad_alloc&) {
    _exit(kShortageExitCode);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gridbench: a child process cannot go on: %s\n", error.what());
  } catch (...) {
    std::fputs("gridbench: a child process cannot go on\n", stderr);
  }
  _exit(2);
}

Message failure_reply(Message::Kind kind, std::string_view text) {
  Message reply(kind);
  reply.put(text);
  return reply;
}

/// `parent` may have ended before the order was given.
void end_with(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
}

}  // namespace

/// Returns the child's end, with a number that the child's standard streams cannot overwrite.
Descriptor Child::open_socket() {
  std::array<int, 2> numbers{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()) != 0) fail_to_start(errno);
  socket_ = Descriptor(numbers[0]);
  Descriptor theirs(numbers[1]);
  if (theirs.number() <= kChildSocket) theirs = Descriptor(fcntl(theirs.number(), F_DUPFD_CLOEXEC, kChildSocket + 1));
  if (theirs.number() < 0) fail_to_start(errno);
  return theirs;
}

std::shared_ptr<Child> Child::fork_here(const std::function<void(Descriptor)>& work) {
  std::shared_ptr<Child> child(new Child);
  Descriptor theirs = child->open_socket();
  std::cout.flush();
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id < 0) fail_to_start(errno);
  if (id == 0) {
    end_with(parent);
    child.reset();
    drop_unwritten_text();
    run_as_child(work, std::move(theirs));
  }
  child->id_ = id;
  return child;
}

std::shared_ptr<Child> Child::fork_of(const std::shared_ptr<Child>& parent) {
  std::shared_ptr<Child> child(new Child);
  const Descriptor theirs = child->open_socket();
  Message request(Message::Kind::fork);
  std::optional<Message> reply = parent->ask(request, std::array{theirs.number()});
  if (!reply) return nullptr;
  const auto id = reply->take<pid_t>();
  if (id < 0) fail_to_start(-id);
  child->id_ = id;
  child->parent_ = parent;
  return child;
}

std::shared_ptr<Child> Child::start(const std::string& program, std::string_view role, Place place) {
  std::shared_ptr<Child> child(new Child);
  const Descriptor theirs = child->open_socket();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.number(), kChildSocket);
  for (int stream = STDIN_FILENO; stream <= (place == Place::beside_us ? STDIN_FILENO : STDERR_FILENO); ++stream)
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (place == Place::apart) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  std::array<std::string, 3> words{"gridbench", std::string(kChildFlag), std::string(role)};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t id = 0;
  const int error = posix_spawnp(&id, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (is_shortage(error)) fail_to_start(error);
  if (error != 0) throw BadInput(fmt::format("{}: this program cannot be run: {}", program, std::strerror(error)));
  child->id_ = id;
  return child;
}

Child::~Child() {
  try {
    end();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is killed, and nobody asks how it ended.
  }
}

/// The socket does not tell of the child's end while a fork that it left behind holds it open, but a Watch does.
bool Child::wait_until_ready(short events, Watch* watch) {
  std::optional<Watch> without_limits;
  if (watch == nullptr) watch = &without_limits.emplace(kChildLookInterval, [&] { return Watched{{id_}}; });
  pollfd event{socket(), events, 0};
  const std::optional<End> end = watch->wait_for({&event, 1});
  overrun_ = end.value_or(End::by_itself);
  return !end;
}

bool Child::send(Message& request, std::span<const int> descriptors, Watch* watch) {
  return request.send(socket(), descriptors, [&](short events) { return wait_until_ready(events, watch); });
}

std::optional<Message> Child::receive(Watch* watch) {
  auto reply = Message::receive(socket(), [&](short events) { return wait_until_ready(events, watch); });
  if (reply && reply->kind() == Message::Kind::bad_input) throw BadInput(reply->take_text());
  if (reply && reply->kind() == Message::Kind::cannot_finish) throw CannotFinish(reply->take_text());
  return reply;
}

std::optional<Message> Child::ask(Message& request, std::span<const int> descriptors) {
  const std::scoped_lock lock(asking_);
  return send(request, descriptors) ? receive() : std::nullopt;
}

bool Child::has_hung_up() const {
  pollfd event{socket(), 0, 0};
  return poll(&event, 1, 0) > 0;
}

bool Child::has_ended() const {
  const ProcessState state = state_of(id_);
  return state.letter == 'Z' || state.letter == 'X';
}

void Child::end() {
  if (id_ == 0) return;
  std::call_once(collected_, [&] {
    // The id may be someone else's once it has been collected: by a host, or by whoever adopts a dead parent's forks.
    siginfo_t unused{};
    if (parent_ && parent_->has_hung_up()) return;
    if (!parent_ && waitid(P_PID, id_, &unused, WEXITED | WNOHANG | WNOWAIT) != 0) {
      own_status_ = SIGKILL;
      return;
    }
    const bool ended_by_itself = has_ended();
    kill(id_, SIGKILL);
    std::optional<int> status;
    Message request(Message::Kind::collect);
    if (!parent_) {
      status = collect_own_child(id_);
    } else if (std::optional<Message> reply = parent_->ask(request.put(id_))) {
      status = reply->take<int>();
    }
    if (status && (ended_by_itself || signal_in(*status) != SIGKILL)) own_status_ = status;
  });
}

std::optional<int> Child::cause_of_silence() {
  // A process closes its socket a moment before it has ended.
  constexpr int kMostMilliseconds = 2000;
  for (int waited = 0; waited < kMostMilliseconds && !has_ended(); ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  end();
  return !own_status_ && parent_ && parent_->has_hung_up() ? parent_->cause_of_silence() : own_status_;
}

void Child::dismiss() {
  std::call_once(collected_, [&] {
    shutdown(socket(), SHUT_WR);
    if (parent_) {
      Message request(Message::Kind::forget);
      const std::scoped_lock lock(parent_->asking_);
      parent_->send(request.put(id_));
    } else {
      receive();
      collect_own_child(id_);
    }
  });
}

bool is_started_as(std::string_view role, int argc, char** argv) {
  return argc == 3 && argv[1] == kChildFlag && argv[2] == role;
}

void run_as_started_child(const std::function<void(Descriptor)>& work) {
  if (getsid(0) != getpid()) end_with(getppid());
  fcntl(kChildSocket, F_SETFD, FD_CLOEXEC);
  run_as_child(work, Descriptor(kChildSocket));
}

void serve(Descriptor& socket, const std::function<void(Message&, Message&)>& answer) {
  Processes forgotten;
  while (std::optional<Message> request = Message::receive(socket.number())) {
    std::erase_if(forgotten, [](pid_t fork) { return waitpid(fork, nullptr, WNOHANG) != 0; });
    Message reply;
    if (request->kind() == Message::Kind::forget) {
      forgotten.push_back(request->take<pid_t>());
      continue;
    }
    if (request->kind() == Message::Kind::fork) {
      // The kernel drops a descriptor for which there is no room.
      errno = EMFILE;
      const pid_t parent = getpid();
      const pid_t child = request->descriptors().empty() ? -1 : fork();
      if (child == 0) {
        end_with(parent);
        socket = std::move(request->descriptors().front());
        continue;
      }
      reply.put(child < 0 ? -errno : child);
    } else if (request->kind() == Message::Kind::collect) {
      reply.put(collect_own_child(request->take<pid_t>()).value_or(SIGKILL));
    } else {
      try {
        answer(*request, reply);
      } catch (const BadInput& error) {
        reply = failure_reply(Message::Kind::bad_input, error.what());
      } catch (const CannotFinish& error) {
        reply = failure_reply(Message::Kind::cannot_finish, error.what());
      }
      flush_printed_text();
    }
    request.reset();
    reply.send(socket.number());
  }
}

void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

}  // namespace gridbench
