#include "harness/measure/worker/serve.hpp"

#include <oneapi/tbb/global_control.h>

#include <cerrno>

#include "harness/measure/clock.hpp"
#include "harness/measure/timers/in_process.hpp"
#include "harness/measure/worker/protocol.hpp"
#include "harness/measure/worker/self_watch.hpp"
#include "harness/process/child.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/pauses.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

class Server {
 public:
  explicit Server(const Catalog& catalog) : catalog_(catalog) {}

  void answer(Message& request, Message& reply) {
    const auto kind = request.take<Request>();
    if (kind == Request::greet) greet(request, reply);
    if (kind == Request::list) list(request, reply);
    if (kind == Request::set_up) set_up(request, reply);
    if (kind == Request::build_indexes || kind == Request::time) measure(kind, request, reply);
  }

 private:
  void greet(Message& request, Message& reply) {
    if (request.descriptors().empty()) fail_to_start(EMFILE);
    activity_ = map_activity(request.descriptors().front().number());
    if (timer_) watch_.start(activity_, method_.limits.memory_bytes);
    reply.put(kWorkerGreeting);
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
  std::shared_ptr<Activity> activity_;
  SelfWatch watch_;
  GridReceiver grids_;
  Problem problem_{};
  TimingMethod method_;
  std::optional<tbb::global_control> thread_cap_;
  std::unique_ptr<SolverTimer> timer_;
};

}  // namespace

void serve_solves(const Catalog& catalog, Descriptor socket) {
  count_continuations();
  clock_overhead_ns();  // Once for all the forks.
  Server server(catalog);
  serve(socket, [&](Message& request, Message& reply) { server.answer(request, reply); });
}

}  // namespace gridbench
