// The few instances whose names outlast the reading of a run, so that a report can lead to them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "harness/analysis/totals.hpp"

namespace gridbench::analysis {

struct NamedInstance {
  std::uint64_t hash = 0;
  std::string id;
  std::string dataset;
  std::optional<std::uint64_t> seed;
  /// One of a grid's queries, which a family and a seed alone do not make again.
  std::optional<std::pair<Cell, Cell>> query;
  std::optional<std::int64_t> bucket;

  bool is_notable = false;  ///< It is here for what happened on it, and not by chance.
  std::size_t group = 0;    ///< Among the problem's.
  std::size_t place = 0;    ///< In that group.

  /// The hash of its input, if the id says so.
  std::string_view input_hash() const;
  /// Its place in its input, from 1, if the id says so.
  std::optional<std::int64_t> case_number() const;
};

/// Where a solver ended with a status: for `ok` the instance that took longest, and otherwise the smallest.
struct Example {
  std::string solver;
  Status status = Status::ok;
  std::string instance_id;
  std::string reason;
};

/// Keeps the examples of one problem, and a random sample: the instances with the least hashes.
class InstanceNamer {
 public:
  static constexpr std::size_t kMostSampled = 2000;
  /// Of each family, however small its share of the run.
  static constexpr std::size_t kFewestOfFamily = 50;

  void consider(const InstanceRecord& record, std::uint64_t hash, const std::string& family, bool is_wanted);
  void consider_as_example(const InstanceRecord& record, std::uint64_t hash, const Repeats& repeats);

  /// By solver, then by status.
  std::vector<Example> examples() const;
  /// By hash, with no group or place yet.
  std::map<std::uint64_t, NamedInstance> instances() const;

 private:
  struct Candidate {
    std::pair<double, std::uint64_t> rank;  ///< The least wins.
    NamedInstance instance;
    std::string reason;
  };
  using ByHash = std::map<std::uint64_t, NamedInstance>;

  ByHash sampled_;
  std::map<std::string, ByHash> sampled_by_family_;
  ByHash wanted_;
  std::map<std::string, std::map<Status, Candidate>> examples_;
};

}  // namespace gridbench::analysis
