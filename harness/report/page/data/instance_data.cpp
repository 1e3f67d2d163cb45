#include "harness/report/page/data/instance_data.hpp"

#include <cmath>

#include "harness/analysis/sample.hpp"

namespace gridbench::report {
namespace {

/// For each solver: its nanoseconds; or minus its status if it left the instance unsolved; or null if it did not try.
Json times_data(const ProblemResults& problem, const NamedInstance& instance) {
  Json times = Json::array();
  for (std::size_t solver = 0; solver < problem.solver_count(); ++solver) {
    const TimeOrStatus outcome = problem.groups[instance.group].columns[solver].outcomes[instance.place];
    times.push_back(!outcome.attempted() ? Json()
                    : outcome.solved()   ? Json(std::llround(outcome.nanoseconds()))
                                         : Json(-static_cast<int>(outcome.status())));
  }
  return times;
}

Json origin_data(const Workload& workload) {
  Json origin{{"family", family_text(workload)}};
  if (!workload.family.empty()) origin["recipe"] = {{"family", workload.family}, {"params", workload.params}};
  return origin;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace

InstancePlaces add_instances(const Analysis& analysis, const Rerun& rerun, std::size_t most, Json& problem) {
  Json origins = Json::array();
  Json inputs = Json::array();
  Json groups = Json::array();
  InstancePlaces places;
  std::map<std::string, std::size_t> input_places;
  std::size_t notable = 0;
  const SampledInstance* previous = nullptr;
  const std::vector<SampledInstance> sample = sample_of(analysis, most);
  for (const SampledInstance& sampled : sample) {
    const NamedInstance& instance = *sampled.instance;
    const Group& group = analysis.results.groups[instance.group];
    if (previous == nullptr || previous->family != sampled.family) origins.push_back(origin_data(group.workload));
    if (previous == nullptr || previous->instance->group != instance.group) {
      groups.push_back({origins.size() - 1, or_null(group.workload.density), group.rows, group.cols, Json::array()});
    }
    previous = &sampled;
    const auto [input, is_new] = input_places.emplace(instance.dataset, inputs.size());
    if (is_new) inputs.push_back(rerun.of_dataset(instance.dataset));
    const bool has_room = !instance.is_notable || notable++ < most;
    // A seed is text, since the script's numbers have only 53 bits.
    Json& data = groups.back().back().emplace_back(Json{
        input->second, or_null(instance.case_number()), instance.seed ? Json(std::to_string(*instance.seed)) : Json(),
        short_number(sampled.weight), has_room ? times_data(analysis.results, instance) : Json()});
    if (const auto& query = instance.query) {
      data.push_back(
          {query->first.row, query->first.col, query->second.row, query->second.col, or_null(instance.bucket)});
    }
    places.emplace(instance.id, places.size());
  }
  problem["origins"] = std::move(origins);
  problem["inputs"] = std::move(inputs);
  problem["sample"] = std::move(groups);
  return places;
}

}  // namespace gridbench::report
