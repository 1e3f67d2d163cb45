// This program is a host: it has threads, signal handlers and children of its own, and never calls gridbench::main.
#include "harness/call_scope.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/parallel_for.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <latch>
#include <thread>

#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/scratch_folder.hpp"
#include "base/threads.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/process/program.hpp"

namespace gridbench {
namespace {

/// Of a solver that does `first`, and then answers.
Status status_in_host(const std::function<void()>& first, const Limits& limits = {}, const std::stop_token& stop = {}) {
  const SolveFunction lambda = [&](const Instance& instance, Context&) {
    if (instance.grid->rows() == 17) first();
    return Answer::of_length(0);
  };
  const Catalog catalog(
      {.solvers = {
           {.name = "mine", .summary = "", .problems = {Problem::distance}, .prepare = without_options(lambda)}}});
  const CallScope scope(catalog, stop);
  MeasuredCase measured(make_instance(Problem::distance, Grid(17, 17)), 1);
  Measurer({.method = {.limits = limits}})
      .measure(measured, {prepare_solver(catalog.solvers, Problem::distance, "mine")});
  EXPECT_EQ(run_program("exit 7", "", {}, 0).report.wait_status, W_EXITCODE(7, 0));
  return measured.measurements.front().front().status;
}

void sleep_for_ever() {
  for (;;) pause();
}

/// The signals that it blocks, ignores and catches, its limits, and what a core dump of it holds.
std::string state_of_host() {
  std::string state;
  std::ifstream status("/proc/thread-self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("SigBlk") || line.starts_with("SigIgn") || line.starts_with("SigCgt")) state += line;
  }
  for (const char* file : {"/proc/self/limits", "/proc/self/coredump_filter"}) {
    std::ifstream text(file);
    state.append(std::istreambuf_iterator<char>(text), {});
  }
  return state;
}

class Host : public testing::Test {
 protected:
  ~Host() override { done_.count_down(); }

  std::latch done_{1};
  std::jthread other_thread_{[this] { done_.wait(); }};
};

TEST_F(Host, ItsLambdasAreHeldToTheLimitsAndCrashAlone) {
  const auto handler = std::signal(SIGSEGV, [](int) {});
  EXPECT_EQ(status_in_host([] { std::raise(SIGSEGV); }), Status::crash);
  std::signal(SIGSEGV, handler);
  EXPECT_EQ(status_in_host(sleep_for_ever, {.timeout = std::chrono::milliseconds(20)}), Status::timeout);
  EXPECT_EQ(status_in_host([] {}), Status::ok);
}

TEST_F(Host, ItsSignalsLimitsAndChildrenAreLeftAlone) {
  const pid_t own_child = fork();
  if (own_child == 0) _exit(5);
  const std::string before = state_of_host();
  stop_gently_on_signals();
  EXPECT_EQ(status_in_host([] { std::abort(); }, {.timeout = std::chrono::seconds(60)}), Status::crash);
  EXPECT_EQ(state_of_host(), before);
  int status = 0;
  EXPECT_EQ(wait(&status), own_child);
  EXPECT_EQ(status, W_EXITCODE(5, 0));
  EXPECT_EQ(wait(nullptr), -1);
}

TEST_F(Host, MayIgnoreItsChildrenAndBlockEverySignal) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(status_in_host([] { std::raise(SIGFPE); }), Status::crash);
  std::signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

TEST_F(Host, WhatItHasYetToWriteIsWrittenOnce) {
  const ScratchFolder folder;
  FILE* log = std::fopen((folder.path() / "log").c_str(), "w");
  std::fputs("once", log);
  status_in_host([] {});
  std::fclose(log);
  EXPECT_EQ(read_bytes(folder.path() / "log", 100), "once");
}

TEST_F(Host, CancelsOneCallAndNotTheNext) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  std::stop_source source;
  const std::jthread canceller([&] {
    if (char byte = 0; read(reader.number(), &byte, 1) == 1) source.request_stop();
  });
  const auto hang = [&] {
    write_all(writer.number(), "x", "a pipe");
    sleep_for_ever();
  };
  EXPECT_THROW(status_in_host(hang, {}, source.get_token()), Interrupted);
  write_all(writer.number(), "x", "a pipe");  // In case the solver never did.
  EXPECT_EQ(status_in_host([] {}), Status::ok);
}

TEST_F(Host, CallsFromSeveralThreadsTakeTurns) {
  const std::jthread other([] { EXPECT_EQ(status_in_host([] { std::abort(); }), Status::crash); });
  EXPECT_EQ(status_in_host([] {}), Status::ok);
}

TEST_F(Host, ASolverGetsItsThreadsAfterAnEarlierCallHasUsedSome) {
  const auto meet = [] {
    std::latch both(2);
    tbb::parallel_for(
        0, 2, [&](int) { both.arrive_and_wait(); }, tbb::simple_partitioner());
  };
  with_threads(2, meet);
  EXPECT_EQ(status_in_host([&] { with_threads(2, meet); }, {.timeout = std::chrono::seconds(20), .threads = 2}),
            Status::ok);
}

}  // namespace
}  // namespace gridbench
