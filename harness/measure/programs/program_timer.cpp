#include "harness/measure/programs/program_timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/disturbance.hpp"
#include "harness/measure/programs/persistent.hpp"
#include "problems/gppc_format.hpp"

namespace gridbench {
namespace {

class ProgramTimer final : public SolverTimer {
 public:
  struct Shared {
    PreparedSolver solver;
    TimingMethod method;
    ComingQueries coming;
    std::mutex mutex = {};
    /// A program keeps its grid alive, so no other grid can come to have its address.
    std::map<const Grid*, std::unique_ptr<GridProgram>> programs = {};
  };

  explicit ProgramTimer(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  Turn build_indexes(Instances instances) override {
    auto& programs = shared_->programs;
    const auto is_wanted = [&](const Grid* grid) {
      return std::ranges::any_of(instances, [&](const Instance* instance) { return instance->grid.get() == grid; });
    };
    std::erase_if(programs, [&](const auto& program) { return !is_wanted(program.first); });
    Turn failures(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
      const Instance& instance = *instances[index];
      if (programs.contains(instance.grid.get())) continue;
      std::unique_ptr<GridProgram> program = new_program(instance);
      failures[index] = program->prepare();
      if (!failures[index]) programs[instance.grid.get()] = std::move(program);
    }
    return failures;
  }

  Turn time(Instances instances, std::int64_t give_up_ns) override {
    const std::scoped_lock lock(shared_->mutex);
    Turn turn(instances.size());
    for (std::size_t index = 0; index < instances.size() && now_ns() < give_up_ns; ++index)
      turn[index] = shared_->programs.at(instances[index]->grid.get())->answer(*instances[index]);
    const auto reference_ns = shared_->method.careful ? std::optional(yardstick_ns()) : std::nullopt;
    for (std::optional<Measurement>& measurement : turn) {
      if (measurement && measurement->wall_ns && !measurement->yardstick_ns) measurement->yardstick_ns = reference_ns;
    }
    return turn;
  }

  std::unique_ptr<SolverTimer> twin() override { return std::make_unique<ProgramTimer>(shared_); }

 private:
  std::unique_ptr<GridProgram> new_program(const Instance& instance) const {
    const PreparedSolver& solver = shared_->solver;
    const Limits& limits = shared_->method.limits;
    return solver.protocol == Protocol::gppc ? gppc_entry(solver, instance, limits, shared_->coming)
                                             : persistent_program(solver, instance.grid, limits);
  }

  std::shared_ptr<Shared> shared_;
};

}  // namespace

std::unique_ptr<SolverTimer> program_timer(const PreparedSolver& solver, const TimingMethod& method,
                                           ComingQueries coming) {
  return std::make_unique<ProgramTimer>(
      std::shared_ptr<ProgramTimer::Shared>(new ProgramTimer::Shared{solver, method, std::move(coming)}));
}

void check_protocol(const ExternalProgram& program, Problem problem) {
  const auto can_be_asked = [&](Problem asked) {
    if (program.protocol == Protocol::gppc) return is_gppc_problem(asked);
    return traits_of(asked).takes_queries;
  };
  if (program.protocol == Protocol::external || can_be_asked(problem)) return;
  std::string names;
  for (const Problem other : built_in_problems()) {
    if (can_be_asked(other)) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(other));
  }
  throw BadInput(fmt::format("{} is given with --{}, which is for {} and not for {}", in_quotes(program.name),
                             name_of(program.protocol), names, name_of(problem)));
}

}  // namespace gridbench
