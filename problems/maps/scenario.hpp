// Moving AI scenarios: each query is one case, and the queries on one map share its grid.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gridbench/problem.hpp"

namespace gridbench {

class CaseSource;
class TextInput;
struct MapOptions;

/// A length as someone printed it.
struct PublishedLength {
  double value = 0;
  int decimals = 0;

  /// Empty unless `text` is a finite number. A comma may stand for the point.
  static std::optional<PublishedLength> parse(std::string_view text);
  std::string text() const;

  /// Whether the true `cost` is further away than rounding explains. A length of 0 or less claims nothing.
  /// A `cost` below 0 says that there is no way.
  bool contradicts(double cost) const;
};

/// What a scenario says about a query, beside its ends.
struct ScenarioEntry {
  std::string map;
  std::optional<std::int64_t> bucket;
  std::optional<PublishedLength> published;
  std::uint64_t map_hash = 0;  ///< hash_of() its grid, which is worked out once for all the queries.
};

/// `folder` is the scenario's, near which its maps lie.
std::unique_ptr<CaseSource> scenario_reader(TextInput input, Problem problem, std::filesystem::path folder,
                                            const MapOptions& maps);

// Scenarios are written in the plain form that other programs read too.

inline constexpr std::string_view kScenarioHeader = "version 1\n";

/// What a scenario's ninth column should say, whatever the instance's problem. Empty if there is no way.
std::optional<double> octile_length_of(const Instance& instance);

/// The Moving AI benchmarks put queries into buckets of 4 by their length.
inline std::int64_t bucket_of(double length) { return static_cast<std::int64_t>(length / 4); }

/// One line. A length that is not known is written as 0.
std::string format_query(const Instance& instance, std::string_view map_name, std::optional<double> length);

/// A scenario with the instance as its one query.
std::string format_scenario(const Instance& instance, std::string_view map_name, std::optional<double> length = {});

/// The name, without folder and `.map`, of the map that goes with a new `scenario`.
/// Throws BadInput if that is not NAME.scen, or if a scenario cannot hold the name.
std::string map_stem_for(const std::filesystem::path& scenario);

}  // namespace gridbench
