// A suite: a TOML file that names families, sizes, densities and counts, or files.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/generator.hpp"
#include "gridbench/settings.hpp"

namespace gridbench {

inline constexpr int kSuiteFormatVersion = 2;
inline constexpr std::size_t kMostSuiteBytes = 1 << 18;
inline constexpr std::size_t kMostSuiteGroups = 20'000;
inline constexpr std::size_t kMostFileTables = 200;
inline constexpr std::int64_t kMostInstances = 1'000'000'000'000;

inline constexpr int kMostRepeats = 10'000;

/// --vary NAME=V1,V2 repeats each solver or command that holds {NAME}, once for each value.
struct Variation {
  std::string name;
  std::vector<std::string> values;
};

/// Throws BadInput if it is malformed or is there already. `source` is the flag or the key that gave it.
void add_variation(Variation variation, std::string_view source, std::vector<Variation>& variations);
/// The same for the one that `text` spells, as --vary takes it.
void add_variation(std::string_view text, std::vector<Variation>& variations);

/// One problem, family, size and density.
struct SuiteGroup {
  Generator generator;
  std::uint64_t first_seed = 0;
  std::int64_t count = 0;
  std::shared_ptr<const SolverChoice> solvers;
  std::int64_t queries = 0;      ///< On each grid. With none, a grid is one instance.
  bool counts_seeds_up = false;  ///< As format 1 has it.

  std::uint64_t seed_of_grid(std::int64_t index) const {
    return counts_seeds_up ? first_seed + index : seed_at(first_seed, index);
  }
};

/// The files of one table, for one problem.
struct SuiteFiles {
  Problem problem{};
  std::vector<std::string> patterns;
  std::shared_ptr<const SolverChoice> solvers;
  std::int64_t line = 0;
};

/// What a suite says of how `run` is to measure. A flag replaces each of them.
struct Study {
  std::string suite;  ///< Its name, for messages.
  std::optional<std::int64_t> repeat = {};
  std::optional<double> timeout_seconds = {};
  std::optional<std::int64_t> memory_mib = {};
  std::vector<Variation> vary = {};
  std::vector<std::string> inexact = {};
};

struct Suite {
  std::vector<SuiteGroup> groups;
  std::vector<SuiteFiles> files;
  std::optional<std::int64_t> jobs = {};  ///< The most measurements at once, unless --jobs says otherwise.
  Study study = {};
};

/// Throws BadInput with `name`, the line and the cause.
Suite parse_suite(const std::string& name, std::string_view text, const std::vector<Family>& families);

struct BundledSuite {
  std::string_view name;
  std::string_view text;
};

/// The suites of datasets/, which are compiled in.
const std::vector<BundledSuite>& bundled_suites();

}  // namespace gridbench
