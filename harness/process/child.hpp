// The one way to start a process: a Child, which answers requests over a socket and forks itself on request.
//
// A process with threads forks slowly and not quite safely, so gridbench makes one Child early, and the rest are forks
// of that. None of this touches the signals, limits or other children of the process that holds the Child.
#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "harness/process/message.hpp"
#include "harness/process/watch.hpp"

namespace gridbench {

/// A look at a Child takes a CPU from some solve for about ten microseconds.
inline constexpr std::chrono::milliseconds kChildLookInterval(20);

/// The exit code of a Child that the machine has refused memory or a thread for gridbench's own work.
inline constexpr int kShortageExitCode = 75;

/// Each way to make one throws CannotFinish if there can be no new process.
class Child {
 public:
  /// A fork of this process, which calls `work` with its socket and then ends. It ends with this thread too.
  static std::shared_ptr<Child> fork_here(const std::function<void(Descriptor socket)>& work);

  /// A fork of a Child that is in serve(), and ends with it. Null if that is gone. For any thread.
  static std::shared_ptr<Child> fork_of(const std::shared_ptr<Child>& parent);

  enum class Place {
    beside_us,  ///< It has our standard output and error.
    silent,     ///< Its streams lead nowhere.
    apart,      ///< It also has a session of its own, so it outlives a signal to our whole process group.
  };

  /// A program that is built on gridbench, and will ask is_started_as(). Throws BadInput if it cannot be run.
  static std::shared_ptr<Child> start(const std::string& program, std::string_view role, Place place);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t id() const { return id_; }
  int socket() const { return socket_.number(); }

  /// False or empty if it is gone, or has passed a limit of `watch`: see overrun(). Without `watch` there are no
  /// limits. What the child's `answer` throws is thrown here.
  bool send(Message& request, std::span<const int> descriptors = {}, Watch* watch = nullptr);
  std::optional<Message> receive(Watch* watch = nullptr);
  End overrun() const { return overrun_; }

  /// Both, for any thread.
  std::optional<Message> ask(Message& request, std::span<const int> descriptors = {});

  /// Kills and collects it.
  void end();

  /// The same for one that has stopped answering. Returns its wait status, or that of the parent that took it along.
  /// Empty if it still ran. One that is gone without a trace counts as killed.
  std::optional<int> cause_of_silence();

  /// Closes its socket, and leaves it to end by itself. A fork is not waited for.
  void dismiss();

 private:
  Child() = default;
  Descriptor open_socket();
  bool wait_until_ready(short events, Watch* watch);
  bool has_hung_up() const;
  bool has_ended() const;

  pid_t id_ = 0;
  std::shared_ptr<Child> parent_;  ///< Null if that is this process.
  Descriptor socket_;
  End overrun_ = End::by_itself;
  std::mutex asking_;
  std::once_flag collected_;
  std::optional<int> own_status_;  ///< Of an end that was not our doing.
};

/// Where gridbench is a library in another program, such as Python, that host names a real one before its first call.
inline std::string program_of_host;
inline bool is_in_host() { return !program_of_host.empty(); }

/// A program that is built on this gridbench, for Child::start().
inline std::string own_program() { return is_in_host() ? program_of_host : "/proc/self/exe"; }

// The child's side.

/// Whether the program has been started by Child::start() for `role`.
bool is_started_as(std::string_view role, int argc, char** argv);

/// Calls `work` with the socket of a program that has, and ends the process. Unless it is `apart`, it ends with the
/// thread that started it.
[[noreturn]] void run_as_started_child(const std::function<void(Descriptor socket)>& work);

/// Gives a reply to each request until the socket closes. `answer` may throw BadInput and CannotFinish. A fork goes
/// on in this call, with `socket` its own.
void serve(Descriptor& socket, const std::function<void(Message& request, Message& reply)>& answer);

/// Has the allocator keep freed memory mapped, so that a solver's next solve is not timed with page faults. Only for a
/// process that is gridbench's own.
void keep_freed_memory();

}  // namespace gridbench
