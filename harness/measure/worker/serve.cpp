#include "harness/measure/worker/serve.hpp"

#include <fcntl.h>
#include <oneapi/tbb/global_control.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "base/core_dumps.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/pauses.hpp"
#include "harness/measure/timers/in_process.hpp"
#include "harness/measure/worker/self_watch.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

/// What a solver has printed must not be lost when its process is killed, nor be printed again by a fork.
void flush_what_solver_printed() {
  std::cout.flush();
  std::fflush(nullptr);
}

void prepare_worker_process() {
  // A terminal and a scheduler signal every process of a job. It is for gridbench to end its workers.
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_IGN);
#ifdef GRIDBENCH_SANITIZE
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE}) std::signal(number, SIG_DFL);  // Or they would end as an exit().
#endif
  forbid_core_dumps();
  // The destructors of a copy of the program could do harm to the original's files.
  std::atexit([] {
    flush_what_solver_printed();
    _exit(0);
  });
  count_continuations();
}

class Server {
 public:
  explicit Server(const Catalog& catalog) : catalog_(catalog) {}

  void connect(Descriptor socket, Descriptor activity) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    socket_ = std::move(socket);
    fcntl(socket_.number(), F_SETFD, FD_CLOEXEC);
    activity_ = map_activity(activity.number());
    if (timer_) watch_.start(activity_, method_.limits.memory_bytes);
    Message().put(kWorkerGreeting).send(socket_.number());
  }

  void run() {
    while (std::optional<Message> request = Message::receive(socket_.number())) {
      Message reply;
      try {
        if (!answer(*request, reply.put(std::string_view()))) continue;
      } catch (const std::invalid_argument& error) {
        reply = {};
        reply.put(std::string_view(error.what()));
      }
      flush_what_solver_printed();
      reply.send(socket_.number());
    }
  }

 private:
  /// False in a new fork, which has no reply to give.
  bool answer(Message& request, Message& reply) {
    const auto kind = request.take<Request>();
    if (kind == Request::fork) return fork_worker(request, reply);
    if (kind == Request::list) list(request, reply);
    if (kind == Request::set_up) set_up(request, reply);
    if (kind == Request::build_indexes || kind == Request::time) measure(kind, request, reply);
    if (kind == Request::collect) {
      int status = 0;
      waitpid(request.take<pid_t>(), &status, 0);
      reply.put(status);
    }
    return true;
  }

  bool fork_worker(Message& request, Message& reply) {
    clock_overhead_ns();  // Once for all the forks.
    const pid_t child = fork();
    if (child == 0) connect(std::move(request.descriptors().at(0)), std::move(request.descriptors().at(1)));
    reply.put(child < 0 ? -errno : child);
    return child != 0;
  }

  void list(Message& request, Message& reply) const {
    const Problem problem = problem_named(request.take_text());
    std::vector<std::string> all;
    std::vector<std::string> usual;
    std::vector<std::string> added;
    for (const Solver& solver : catalog_.solvers) {
      if (!solves(solver, problem)) continue;
      all.push_back(solver.name);
      if (solver.exact && !solver.prepare_index) usual.push_back(solver.name);
      if (catalog_.is_added(solver)) added.push_back(solver.name);
    }
    reply.put(all).put(usual).put(added);
  }

  void set_up(Message& request, Message& reply) {
    problem_ = problem_named(request.take_text());
    const std::string spelling = request.take_text();
    if (const std::string target = request.take_text(); target != current_vector_target()) force_vector_target(target);
    method_ = take_method(request);
    const PreparedSolver solver = prepare_solver(catalog_.solvers, problem_, spelling);
    put_facts(solver, reply);
    watch_.start(activity_, method_.limits.memory_bytes);
    timer_ = timer_inside_worker(solver, method_, watch_);
  }

  void measure(Request kind, Message& request, Message& reply) {
    const std::uint64_t pauses = pauses_so_far();
    const auto cpus = request.take<cpu_set_t>();
    sched_setaffinity(0, sizeof cpus, &cpus);
    // Only now, since oneTBB looks at the affinity once.
    if (!thread_cap_) thread_cap_.emplace(tbb::global_control::max_allowed_parallelism, method_.limits.threads);
    const std::vector<Instance> instances = grids_.take_instances(problem_, request);
    TurnRules rules;
    if (kind == Request::time) rules = {request.take<std::int64_t>(), request.take<bool>(), request.take<bool>()};
    { const Message no_longer_needed = std::move(request); }
    watch_.hold_grids(grids_.bytes());

    std::vector<const Instance*> pointers;
    pointers.reserve(instances.size());
    for (const Instance& instance : instances) pointers.push_back(&instance);
    const Turn turn = kind == Request::time ? timer_->time(pointers, rules) : timer_->build_indexes(pointers);
    put_turn(turn, reply.put(pauses_so_far() != pauses));
  }

  const Catalog& catalog_;
  Descriptor socket_;
  std::shared_ptr<Activity> activity_;
  SelfWatch watch_;
  GridReceiver grids_;
  Problem problem_{};
  TimingMethod method_;
  std::optional<tbb::global_control> thread_cap_;
  std::unique_ptr<SolverTimer> timer_;
};

}  // namespace

void serve_solves(const Catalog& catalog, Descriptor socket, Descriptor activity) {
  // Nothing may return into the code of the process that this one is a fork of.
  try {
    prepare_worker_process();
    Server server(catalog);
    server.connect(std::move(socket), std::move(activity));
    server.run();
    _exit(0);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gridbench: a solver's process cannot go on: %s\n", error.what());
  } catch (...) {
    std::fputs("gridbench: a solver's process cannot go on\n", stderr);
  }
  _exit(2);
}

}  // namespace gridbench
