#include "harness/report/outcome.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <vector>

#include "harness/store/runs_csv.hpp"
#include "problems/errors.hpp"
#include "problems/text.hpp"

namespace gridbench::report {
namespace {

int gravity_of(Status status) { return is_finding(status) ? 2 : status == Status::ok ? 0 : 1; }

}  // namespace

Outcome Repeats::typical() const {
  if (deciding->status != Status::ok) return Outcome::ended_with(deciding->status);
  return Outcome::solved_in((double{times[(times.size() - 1) / 2]} + times[times.size() / 2]) / 2);
}

void for_each_solver(const InstanceRecord& record, const std::function<void(const Repeats&)>& visit) {
  thread_local std::vector<const Row*> rows;
  thread_local std::vector<float> times;
  rows.clear();
  for (const Row& row : record.runs) rows.push_back(&row);
  for (auto first = rows.begin(); first != rows.end();) {
    const std::string& solver = (*first)->solver;
    const Row* deciding = *first;
    float yardstick_ns = 0;
    times.clear();
    // Rows of one solver usually follow each other, but need not.
    for (auto next = first; next != rows.end(); ++next) {
      const Row& row = **next;
      if (row.solver != solver) continue;
      std::rotate(first++, next, next + 1);
      if (gravity_of(row.status) > gravity_of(deciding->status)) deciding = &row;
      if (row.status != Status::ok) continue;
      if (!row.wall_ns) {
        throw BadInput(
            fmt::format("{}: a row of instance {} is ok, but has no wall_ns", kRunsFile, in_quotes(record.instance)));
      }
      times.push_back(static_cast<float>(*row.wall_ns));
      if (const auto own = static_cast<float>(row.yardstick_ns.value_or(0)); own > 0) {
        yardstick_ns = yardstick_ns == 0 ? own : std::min(yardstick_ns, own);
      }
    }
    std::ranges::sort(times);
    visit({deciding, times, yardstick_ns});
  }
}

std::uint64_t hash_of_instance(const InstanceRecord& record) {
  return XXH3_64bits_withSeed(record.instance.data(), record.instance.size(),
                              static_cast<std::uint64_t>(record.problem));
}

}  // namespace gridbench::report
