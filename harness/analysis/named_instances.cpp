#include "harness/analysis/named_instances.hpp"

#include "base/text.hpp"

namespace gridbench::analysis {
namespace {

NamedInstance name_of_instance(const InstanceRecord& record, std::uint64_t hash) {
  NamedInstance named{hash, record.instance, record.dataset, record.seed, std::nullopt, record.bucket};
  if ((record.bucket || !record.map.empty()) && record.start && record.goal)
    named.query = {*record.start, *record.goal};
  return named;
}

void keep_among_least(const InstanceRecord& record, std::uint64_t hash, std::size_t most,
                      std::map<std::uint64_t, NamedInstance>& kept) {
  if (kept.size() == most && hash > kept.rbegin()->first) return;
  kept.emplace(hash, name_of_instance(record, hash));
  if (kept.size() > most) kept.erase(std::prev(kept.end()));
}

}  // namespace

std::string_view NamedInstance::input_hash() const { return split_at_first(id, '-').first; }

std::optional<std::int64_t> NamedInstance::case_number() const {
  return parse_number<std::int64_t>(split_at_first(id, '-').second);
}

void InstanceNamer::consider(const InstanceRecord& record, std::uint64_t hash, const std::string& family,
                             bool is_wanted) {
  keep_among_least(record, hash, kMostSampled, sampled_);
  keep_among_least(record, hash, kFewestOfFamily, sampled_by_family_[family]);
  if (is_wanted) wanted_.emplace(hash, name_of_instance(record, hash));
}

void InstanceNamer::consider_as_example(const InstanceRecord& record, std::uint64_t hash, const Repeats& repeats) {
  const Row& row = *repeats.deciding;
  if (row.status == Status::unsupported) return;
  const std::pair rank(row.status == Status::ok ? -repeats.typical().nanoseconds() : 1.0 * record.rows * record.cols,
                       hash);
  const auto [held, is_first] = examples_[row.solver].try_emplace(row.status);
  if (is_first || rank < held->second.rank) held->second = {rank, name_of_instance(record, hash), row.reason};
}

std::vector<Example> InstanceNamer::examples() const {
  std::vector<Example> examples;
  for (const auto& [solver, by_status] : examples_) {
    for (const auto& [status, held] : by_status) examples.push_back({solver, status, held.instance.id, held.reason});
  }
  return examples;
}

std::map<std::uint64_t, NamedInstance> InstanceNamer::instances() const {
  ByHash all = wanted_;
  for (const auto& [solver, by_status] : examples_) {
    for (const auto& [status, held] : by_status) all.emplace(held.instance.hash, held.instance);
  }
  for (auto& [hash, instance] : all) instance.is_notable = true;
  all.insert(sampled_.begin(), sampled_.end());
  for (const auto& [family, sampled] : sampled_by_family_) all.insert(sampled.begin(), sampled.end());
  return all;
}

}  // namespace gridbench::analysis
