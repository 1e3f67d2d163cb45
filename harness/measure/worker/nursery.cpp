#include "harness/measure/worker/nursery.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "harness/measure/worker/serve.hpp"
#include "harness/measure/worker/worker.hpp"

namespace gridbench {
namespace {

const Nursery* the_nursery = nullptr;

bool has_other_threads() {
  std::error_code ignored;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", ignored), {}) > 1;
}

/// Each solver of each job takes one, and the usual limit is 1024.
void allow_many_descriptors() {
  constexpr rlim_t kEnough = 1 << 16;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, kEnough));
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Nursery::Nursery(const Catalog& catalog) : catalog_(catalog) {
  const char* in_process = std::getenv("GRIDBENCH_IN_PROCESS");
  if (in_process != nullptr && std::string_view(in_process) == "1") return;
  allow_many_descriptors();
  WorkerSource source;
  if (has_other_threads()) {
    // A solver may need them, and a fork would lack them. So each worker starts the program anew.
    source.program = "/proc/self/exe";
  } else {
    source.parent = Worker::fork_here(
        [&](Descriptor socket, Descriptor activity) { serve_solves(catalog, std::move(socket), std::move(activity)); });
  }
  source_ = std::make_shared<const WorkerSource>(std::move(source));
  the_nursery = this;
}

Nursery::~Nursery() { the_nursery = nullptr; }

void Nursery::adopt(const Solver& solver, PreparedSolver& prepared) {
  const auto is_it = [&](const Solver& each) { return &each == &solver; };
  if (the_nursery == nullptr || std::ranges::none_of(the_nursery->catalog_.solvers, is_it)) return;
  prepared.kind = SolverKind::worker;
  prepared.workers = the_nursery->source_;
  prepared.is_added = the_nursery->catalog_.is_added(solver);
}

}  // namespace gridbench
