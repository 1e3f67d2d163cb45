// Children and programs, as real processes.
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/scratch_folder.hpp"
#include "harness/call_scope.hpp"
#include "harness/process/pauses.hpp"
#include "harness/process/program.hpp"

namespace gridbench {
namespace {

using namespace std::chrono_literals;

/// Doubles a number. It refuses 0, and raises the signal that a negative one names.
std::shared_ptr<Child> doubling_child() {
  return Child::fork_here([](Descriptor socket) {
    serve(socket, [](Message& request, Message& reply) {
      const int number = request.take<int>();
      if (number == 0) throw BadInput("not zero");
      if (number < 0) std::raise(-number);
      reply.put(2 * number);
    });
  });
}

std::optional<int> doubled(Child& child, int number) {
  Message request;
  std::optional<Message> reply = child.ask(request.put(number));
  return reply ? std::optional(reply->take<int>()) : std::nullopt;
}

TEST(Child, AnswersAndRefuses) {
  const auto child = doubling_child();
  EXPECT_THROW(doubled(*child, 0), BadInput);
  EXPECT_EQ(doubled(*child, 21), 42);
}

TEST(Child, AForkCrashesAlone) {
  const auto parent = doubling_child();
  const auto fork = Child::fork_of(parent);
  EXPECT_EQ(doubled(*fork, -SIGSEGV), std::nullopt);
  EXPECT_EQ(signal_in(fork->cause_of_silence().value()), SIGSEGV);
  EXPECT_EQ(doubled(*Child::fork_of(parent), 4), 8);
}

TEST(Child, AForkEndsWithItsParentAndForTheSameCause) {
  const auto parent = doubling_child();
  const auto fork = Child::fork_of(parent);
  ASSERT_EQ(doubled(*fork, 1), 2);
  EXPECT_EQ(doubled(*parent, -SIGABRT), std::nullopt);
  EXPECT_EQ(signal_in(fork->cause_of_silence().value()), SIGABRT);
  EXPECT_EQ(Child::fork_of(parent), nullptr);
}

TEST(Child, OneThatIsStoppedIsContinuedEvenInTheMiddleOfARequest) {
  const auto child = doubling_child();
  const std::uint64_t pauses = pauses_so_far();
  kill(child->id(), SIGSTOP);
  Message request;
  EXPECT_EQ(child->ask(request.put(5).put(std::string(4 * kMebibyte, 'x'))).value().take<int>(), 10);
  EXPECT_GT(pauses_so_far(), pauses);
}

TEST(Child, AWatchEndsTheWait) {
  const auto child = doubling_child();
  Watch watch(1ms, [&] { return Watched{{child->id()}, {5'000'000, kUnlimited, kUnlimited}}; });
  EXPECT_FALSE(child->receive(&watch));
  EXPECT_EQ(child->overrun(), End::timeout);
}

TEST(ProcessTable, FindsDescendantsWithAndWithoutListsOfChildren) {
  const auto child = doubling_child();
  const auto grandchild = Child::fork_of(child);
  const Processes expected{child->id(), grandchild->id()};
  EXPECT_EQ(descendants_of(getpid()), expected);

  const ScratchFolder proc;
  for (const pid_t process : {getppid(), getpid(), child->id(), grandchild->id()}) {
    const std::string name = std::to_string(process);
    std::filesystem::create_directories(proc.path() / name / "task" / name);
    std::filesystem::create_symlink("/proc/" + name + "/stat", proc.path() / name / "stat");
  }
  EXPECT_EQ(descendants_of(getpid(), proc.path()), expected);
}

class Program : public testing::Test {
 protected:
  ProgramRun run(const std::string& script, const Limits& limits = {}) const {
    return run_program("cd " + shell_command({folder_.path()}) + "; " + script, "input", limits, kMebibyte);
  }

  CallScope scope_;
  ScratchFolder folder_;
};

TEST_F(Program, HasItsStreamsAndItsExitCode) {
  const ProgramRun done = run("cat; echo last words >&2; exit 7");
  EXPECT_EQ(done.output, "input");
  EXPECT_EQ(bad_ending_of(done, {}).value().reason, "it exited with code 7: \"last words\"");
}

TEST_F(Program, IsHeldToEachLimit) {
  EXPECT_EQ(run("sleep 600", {.timeout = 30ms}).report.end, End::timeout);
  EXPECT_EQ(run("(while :; do :; done) & wait", {.cpu_timeout = 30ms}).report.end, End::cpu_timeout);
  EXPECT_EQ(run("x=x; while :; do x=$x$x; done", {.memory_bytes = 64 * kMebibyte}).report.end, End::memory);
  EXPECT_TRUE(run("yes").output_was_cut);
}

TEST_F(Program, LeavesNoProcessBehind) {
  const pid_t daemon = std::stoi(run("setsid sleep 600 & echo $!").output);
  EXPECT_EQ(state_of(daemon).letter, 'X');
}

TEST_F(Program, ItsMemoryIsNotThatOfItsCaller) {
  const std::string ours(256 * kMebibyte, 'x');
  EXPECT_LT(run("true").report.peak_bytes, std::ssize(ours) / 2);
}

TEST_F(Program, IsBlamedForAKillOnlyIfThatRecurs) {
  EXPECT_EQ(run("[ -e ran ] || { : > ran; kill -KILL $$; }; echo done").output, "done\n");
  EXPECT_EQ(bad_ending_of(run("kill -TERM $$"), {}).value().status, Status::crash);
}

TEST_F(Program, IsContinuedIfItOrItsWatcherIsStopped) {
  for (const std::string victim : {"$$", "$PPID"}) {
    const std::uint64_t pauses = pauses_so_far();
    EXPECT_EQ(run("kill -STOP " + victim + "; echo done").output, "done\n");
    EXPECT_GT(pauses_so_far(), pauses);
  }
}

TEST_F(Program, IsBlamedForAFaultOfTheMachineOnlyIfThatRecursOnASoundOne) {
  for (const std::string fault : {"exec cat > /dev/full", "kill -KILL $PPID; sleep 600", "kill $PPID; sleep 600"}) {
    EXPECT_EQ(run("if [ -e ran ]; then rm ran; echo done; else : > ran; " + fault + "; fi").output, "done\n");
    EXPECT_EQ(bad_ending_of(run(fault), {}).value().status, Status::crash);
  }
}

TEST(ScratchFolder, OnlyThoseOfEndedProcessesAreRemoved) {
  const ScratchFolder parent;
  const ScratchFolder in_use(parent.path());
  std::filesystem::create_directory(parent.path() / "gridbench-master");
  Child::fork_here([&](Descriptor) {
    const ScratchFolder abandoned(parent.path());
    std::ofstream(abandoned.path() / "file") << "text";
    std::raise(SIGKILL);
  })->cause_of_silence();
  const auto entries = [&] { return std::distance(std::filesystem::directory_iterator(parent.path()), {}); };
  ASSERT_EQ(entries(), 3);
  remove_abandoned_scratch_folders(parent.path());
  EXPECT_EQ(entries(), 2);
  EXPECT_TRUE(std::filesystem::exists(in_use.path()));
}

}  // namespace
}  // namespace gridbench
