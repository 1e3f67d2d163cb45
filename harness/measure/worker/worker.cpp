#include "harness/measure/worker/worker.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "harness/process/ending.hpp"

namespace gridbench {
namespace {

/// A solver that does look at the time gets this long to stop by itself, and so keeps its counts and bounds.
constexpr std::int64_t kGraceNs = 250'000'000;
constexpr std::int64_t kLongestWarmUpNs = 2'000'000'000;
/// Only a damaged heap keeps a worker this long between two calls.
constexpr std::int64_t kLongestBetweenCallsNs = 120'000'000'000;
constexpr std::int64_t kLongestGreetingNs = 20'000'000'000;

std::int64_t longest_call_ns(Call call, const Limits& limits) {
  if (call == Call::build) return limits.index_timeout.count() + kGraceNs;
  const std::int64_t solve_ns = limits.timeout ? limits.timeout->count() + kGraceNs : kUnlimited;
  return call == Call::warm_up ? std::min(solve_ns, kLongestWarmUpNs) : solve_ns;
}

}  // namespace

std::shared_ptr<Worker> Worker::start(const WorkerSource& source, bool quiet) {
  std::shared_ptr<Child> child =
      source.parent ? Child::fork_of(source.parent->child_)
                    : Child::start(source.program, kWorkerRole, quiet ? Child::Place::silent : Child::Place::beside_us);
  if (!child) {
    source.parent->cause_of_death();
    return nullptr;
  }
  auto worker = std::make_shared<Worker>(std::move(child));
  return worker->greet(source.program) ? worker : nullptr;
}

bool Worker::greet(const std::string& program) {
  const Descriptor page(memfd_create("activity", MFD_CLOEXEC));
  if (page.number() < 0 || ftruncate(page.number(), sizeof(Activity)) != 0) fail_to_start(errno);
  activity_ = map_activity(page.number());
  Watch watch(kChildLookInterval, [&] {
    if (interrupted()) throw Interrupted();
    return Watched{{child_->id()}, {kLongestGreetingNs, kUnlimited, kUnlimited}};
  });
  Message request;
  std::optional<Message> reply;
  if (child_->send(request.put(Request::greet), std::array{page.number()})) reply = child_->receive(&watch);
  if (!reply && child_->overrun() == End::by_itself) cause_of_death();
  if (!reply || reply->take_text() == kWorkerGreeting) return reply.has_value();
  throw BadInput(
      fmt::format("{}: this program is built on a release of gridbench that measures in another way; build "
                  "both programs on the release that runs ab",
                  program));
}

std::string Worker::cause_of_death() {
  constexpr std::string_view kWho = "a solver's process";
  const std::optional<int> status = child_->cause_of_silence();
  if (interrupted()) throw Interrupted();
  if (!status) return "the loss of its socket";
  if (WIFEXITED(*status) && WEXITSTATUS(*status) == kShortageExitCode)
    throw CannotFinish(fmt::format("the machine has run out of memory or threads for {}", kWho));
  if (WIFEXITED(*status)) return "a call of exit()";
  // A worker's CPU time is that of many solves, so a limit on it says nothing about the last.
  rule_out_ulimit(kWho, WTERMSIG(*status));
  if (is_order_to_end(WTERMSIG(*status))) fail_for_lost_process(kWho, WTERMSIG(*status));
  return signal_text(WTERMSIG(*status));
}

std::optional<Message> Worker::ask(Message& request) {
  std::optional<Message> reply = child_->ask(request);
  if (!reply) cause_of_death();
  return reply;
}

void Worker::call_to_this_cpu() const {
  const int cpu = sched_getcpu();
  if (cpu < 0 || cpu >= CPU_SETSIZE) return;
  cpu_set_t only{};
  CPU_SET(cpu, &only);
  sched_setaffinity(child_->id(), sizeof only, &only);
}

std::optional<Message> Worker::supervise(Message& request, const Limits& limits, WorkerEnd& end) {
  const std::uint64_t steps_before = activity_->steps;
  std::uint64_t steps_seen = steps_before;
  end = {};
  Watch watch(kChildLookInterval, [&] {
    if (interrupted()) throw Interrupted();
    if (const std::uint64_t steps = activity_->steps; std::exchange(steps_seen, steps) != steps) watch.restart_clock();
    end.call = activity_->call;
    end.place = activity_->place;
    if (steps_seen % 2 == 0) return Watched{{child_->id()}, {kLongestBetweenCallsNs, kUnlimited, kUnlimited}};
    return Watched{{child_->id()}, {longest_call_ns(end.call, limits), kUnlimited, activity_->most_resident_bytes}};
  });
  // A limit counts only if the worker is still in the call that it is for.
  for (bool waits = child_->send(request, {}, &watch); waits;) {
    if (std::optional<Message> reply = child_->receive(&watch)) return reply;
    waits = child_->overrun() != End::by_itself && activity_->steps != steps_seen;
  }

  end.elapsed_ns = watch.used().wall_ns;
  if (child_->overrun() == End::by_itself) {
    end.cause = cause_of_death();
    end.call = activity_->call;
    end.place = activity_->place;
    if (activity_->is_past_memory) end.status = Status::memory;
  } else if (steps_seen % 2 == 0) {
    end.cause = "a hang after the solve had returned";
  } else {
    end.status = child_->overrun() == End::memory ? Status::memory : Status::timeout;
  }
  child_->end();
  end.made_a_call = activity_->steps != steps_before;
  return std::nullopt;
}

}  // namespace gridbench
