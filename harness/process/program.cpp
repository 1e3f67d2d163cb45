#include "harness/process/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>

#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/process/pauses.hpp"

namespace gridbench {
namespace {

constexpr std::chrono::nanoseconds kInterruptCheckInterval = std::chrono::milliseconds(50);
/// For whether someone has stopped it.
constexpr std::chrono::milliseconds kWatcherLookInterval(100);

struct Channel {
  Descriptor reader;
  Descriptor writer;
};

Channel make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor file_in_memory(std::string_view contents) {
  Descriptor file(memfd_create("case", MFD_CLOEXEC));
  if (file.number() < 0) fail_to_start(errno);
  write_all(file.number(), contents, "a program's input");
  lseek(file.number(), 0, SEEK_SET);
  return file;
}

}  // namespace

RunningProgram::RunningProgram(const Launch& launch, std::optional<std::string_view> input, const Limits& limits,
                               std::size_t most_output, const std::string& name)
    : name_(name.empty() ? "the program " + in_quotes(launch.command) : name),
      limits_(limits),
      most_output_(most_output) {
  Channel given = input ? Channel{file_in_memory(*input), Descriptor()} : make_pipe();
  Channel output = make_pipe();
  Channel errors = make_pipe();
  watcher_ = start_watched(launch, launch.is_as_at_contest ? own_folder_.emplace().path() : "", limits,
                           {given.reader.number(), output.writer.number(), errors.writer.number()});
  if (!input) fcntl(given.writer.number(), F_SETFL, O_NONBLOCK);
  input_reader_ = std::move(given.reader);
  streams_ = {std::move(given.writer), std::move(output.reader), std::move(errors.reader)};
}

RunningProgram::~RunningProgram() {
  if (watcher_is_done_) return;
  ask_to_end();
  try {
    receive_report();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nobody asks how it ended.
  }
}

void RunningProgram::send(std::string_view text) {
  unsent_ += text;
  write_input();
}

void RunningProgram::close_input() { streams_[kInput] = Descriptor(); }

void RunningProgram::write_input() {
  const ssize_t count = write(streams_[kInput].number(), unsent_.data() + sent_, unsent_.size() - sent_);
  sent_ += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  if (sent_ < unsent_.size()) return;
  unsent_.clear();
  sent_ = 0;
}

void RunningProgram::read_into(Stream stream, std::string& text) {
  std::array<char, 1 << 16> buffer;  // Clearing it would show in a round trip.
  const ssize_t count = read(streams_[stream].number(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EINTR)) streams_[stream] = Descriptor();
}

void RunningProgram::ask_to_end() {
  asked_to_end_ = true;
  shutdown(watcher_->socket(), SHUT_WR);
}

void RunningProgram::receive_report() {
  watcher_is_done_ = true;
  std::optional<Message> reply = watcher_->receive();
  watcher_->dismiss();
  has_report_ = reply.has_value();
  if (reply) run_.report = reply->take<WatcherReport>();
}

bool RunningProgram::listen(std::chrono::nanoseconds patience) {
  if (interrupted()) throw Interrupted();
  return exchange(patience);
}

void RunningProgram::wait_for_end(std::chrono::nanoseconds patience) {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!interrupted() && patience.count() > 0 && exchange(patience))
    patience = end - std::chrono::steady_clock::now();
}

bool RunningProgram::exchange(std::chrono::nanoseconds patience) {
  // The watcher reports when nobody is left to write. What the pipes hold then is all that there is.
  if (watcher_is_done_ && !has_report_) return false;
  std::array<pollfd, kStreams + 1> events{{{unsent_.empty() ? -1 : streams_[kInput].number(), POLLOUT, 0},
                                           {run_.output_was_cut ? -1 : streams_[kOutput].number(), POLLIN, 0},
                                           {streams_[kErrors].number(), POLLIN, 0},
                                           {watcher_is_done_ ? -1 : watcher_->socket(), POLLIN, 0}}};
  const std::chrono::nanoseconds none(0);
  const timespec timeout{0, (watcher_is_done_ ? none : std::clamp(patience, none, kInterruptCheckInterval)).count()};
  const int ready = ppoll(events.data(), events.size(), &timeout, nullptr);
  if (const auto now = std::chrono::steady_clock::now(); !watcher_is_done_ && now - last_look_ > kWatcherLookInterval) {
    last_look_ = now;
    if (state_of(watcher_->id()).letter == 'T') continue_process(watcher_->id());
  }
  if (ready <= 0) return ready < 0 || !watcher_is_done_;

  if (events[kInput].revents != 0) write_input();
  if (events[kOutput].revents != 0) read_into(kOutput, run_.output);
  if (events.back().revents != 0) receive_report();
  if (events[kErrors].revents != 0) {
    std::string& tail = run_.error_tail;
    read_into(kErrors, tail);
    note_complaints(tail, run_.complaints);
    if (tail.size() > kKeptErrorBytes) tail.erase(0, tail.size() - kKeptErrorBytes);
  }
  if (run_.output.size() > most_output_) {
    run_.output_was_cut = true;
    ask_to_end();
  }
  return true;
}

ProgramRun RunningProgram::finish(SecondTry* second) {
  if (!watcher_is_done_) ask_to_end();
  while (listen()) {
  }
  own_folder_.reset();
  WatcherReport& report = run_.report;
  if (!has_report_ || (report.end == End::on_request && !asked_to_end_)) {
    if (second == nullptr) fail_for_lost_process("the process that watches " + name_, 0);
    // The program may have killed its parent, and gone with it. If instead no watcher can work, this one throws.
    RunningProgram control("true", "", {}, 0, name_);
    while (control.listen()) {
    }
    control.finish();
    report = {.wait_status = SIGKILL, .wall_ns = report.wall_ns};
  }
  if (report.start_error != 0) fail_to_start(report.start_error);
  if (report.pauses > 0) note_pause();
  if (report.end == End::by_itself && report.wait_status != 0) rule_out_machine(second);
  return std::move(run_);
}

void RunningProgram::rule_out_machine(SecondTry* second) {
  const int signal = signal_in(run_.report.wait_status);
  rule_out_ulimit(name_, signal, run_.report.cpu_ns);
  // Java says so on standard output.
  if (run_.complaints.out_of_memory || run_.output.starts_with("Error occurred during initialization of VM"))
    rule_out_memory_ulimit(name_, limits_);

  if (!is_order_to_end(signal) && !tells_of_shortage(run_.error_tail)) return;
  if (second == nullptr) {
    rule_out_shortage(name_, run_.error_tail);
    fail_for_lost_process(name_, signal);
  }
  // The count is of the whole machine, so a kill for memory may have been another's. That is seldom so every time.
  constexpr int kMostTries = 4;
  const std::int64_t kills_before = std::exchange(second->kills_for_memory, kills_for_memory());
  const bool may_be_for_memory = signal == SIGKILL && second->kills_for_memory != kills_before;
  ++second->failures;
  second->is_due = second->failures == 1 || (may_be_for_memory && second->failures < kMostTries);
  if (second->is_due) return;
  if (may_be_for_memory) fail_for_lost_process(name_, signal);
  rule_out_lasting_shortage(name_, run_.error_tail, ".");
}

ProgramRun run_program(const Launch& launch, std::string_view input, const Limits& limits, std::size_t most_output) {
  ProgramRun run = with_second_try([&](SecondTry& second) {
    RunningProgram program(launch, input, limits, most_output);
    while (program.listen()) {
    }
    return program.finish(&second);
  });
  run.output = plain_text(std::move(run.output));
  return run;
}

}  // namespace gridbench
