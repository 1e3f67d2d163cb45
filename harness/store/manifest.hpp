// manifest.json: what was run, with which build, and where.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/problem.hpp"
#include "harness/store/record.hpp"

namespace gridbench {

inline constexpr std::string_view kManifestFile = "manifest.json";
inline constexpr int kResultsFormatVersion = 1;
inline constexpr int kMostShards = 1'000'000;
/// Of one solve of a run.
inline constexpr double kUsualTimeoutSeconds = 10;

struct BuildRecord {
  std::string version;
  std::string type;
  std::string compiler;
  std::string program_hash;  ///< Of the executable file, so it covers a user's own solvers too.
};

struct HostRecord {
  std::string name;
  std::string cpu;
  int cpus = 0;  ///< That the process may use.
  std::string system;
  std::string vector_target;
  std::int64_t clock_overhead_ns = 0;  ///< Taken off each built-in solver's time.
  std::int64_t empty_program_ns = 0;   ///< What an external program that does nothing costs; 0 with no externals.
  std::int64_t round_trip_ns = 0;      ///< What a query costs a persistent program that does nothing; 0 with none.
};

/// What decides the rows. A resumed run must have the same, and so must the shards of one run.
struct SettingsRecord {
  int repeat = 0;
  double timeout_seconds = 0;
  std::int64_t memory_mib = 0;
  int solver_threads = 1;
  bool pin = false;
  bool any_shortest = false;
  std::string vector_target;       ///< Empty unless the user forced one.
  double cpu_timeout_seconds = 0;  ///< 0 for none.
  double index_timeout_seconds = 600;
  std::vector<std::string> counters = {};  ///< The kernel's, as the user asked for them.
  bool prove = false;
};

struct InputRecord {
  std::string name;
  std::string hash;  ///< Of the cases or recipes that it holds, however the file is laid out.
  std::int64_t instances = 0;
  std::string path = {};   ///< From where the run started. Empty if it cannot be read again, as a pipe cannot.
  std::string map = {};    ///< A scenario's, if the user named one.
  std::string costs = {};  ///< Likewise, what --costs was.
};

struct SolverRecord {
  Problem problem{};
  std::string label;
  bool exact = true;
  std::string command;            ///< Empty for a built-in solver.
  std::string program_hash = {};  ///< Of the source or of the files that the command names; empty if there are none.
  std::string protocol = {};      ///< `persistent`, `gppc` or `python` for such a program.
  std::string renamed = {};       ///< A built-in solver's own name and options, if it has been given another.
};

/// One value of --vary in one solver. A solver that holds two names has two of these.
struct VariedRecord {
  std::string solver;  ///< Its label, such as `beam:width=64`.
  std::string series;  ///< What it shares with those that differ in this value alone, such as `beam:width={w}`.
  std::string name;
  std::string value;

  friend bool operator==(const VariedRecord&, const VariedRecord&) = default;
};

/// How a sample's times in the parallel run compare with its times alone.
struct DistortionRecord {
  Problem problem{};
  std::string solver;
  int instances = 0;
  double parallel_over_alone = 1;  ///< A geometric mean.
};

/// A later sitting, in which --extend added rows. Its members are as those of the Manifest.
struct ExtensionRecord {
  std::vector<std::string> arguments;
  std::string started;
  std::string label;
  std::string git_commit;
  std::string program_hash;  ///< Names its build.
};

/// What a command line gives that flag, at each of its uses.
std::vector<std::string> values_of_flag(const std::vector<std::string>& arguments, const std::string& flag);

struct Manifest {
  int format_version = kResultsFormatVersion;
  std::vector<std::string> arguments;  ///< Of the command line, from the program's own name on.
  std::string started;                 ///< ISO 8601, in UTC.
  std::string label;                   ///< The user's own words for the run.
  std::string git_commit;              ///< Of the folder where the run started, with "-dirty" if that has changes.
  bool finished = false;
  double elapsed_seconds = 0;
  int jobs = 1;  ///< How many measurements could run at once.
  int shard_index = 0;
  int shard_count = 1;
  std::int64_t instances = 0;  ///< That the folder holds once it is finished.
  /// As the user named it. Without it, or where it did not run, a problem's baseline is its first solver.
  std::string baseline;
  /// It is of a folder of tests or of solutions, so its reports list each solver's verdict on each instance.
  bool lists_verdicts = false;
  BuildRecord build;
  std::vector<BuildRecord> other_builds;  ///< That measured some of the rows, with --any-build or --extend.
  std::vector<HostRecord> hosts;
  SettingsRecord settings;
  std::vector<InputRecord> inputs;
  std::vector<SolverRecord> solvers;
  std::string lineups_hash;  ///< Of which solvers meet on which instances, in the last sitting.
  /// The problems that came from files: each name, with a hash of the file and its programs.
  std::map<std::string, std::uint64_t> own_problems;
  std::map<std::string, std::string> problem_files;  ///< Each of those names, with its file's path.
  std::vector<DistortionRecord> distortions;  ///< Empty with one job, or if no instance was quick enough to repeat.
  std::vector<VariedRecord> varied;           ///< In the order of the values.
  std::vector<ExtensionRecord> extensions;    ///< Sitting 2, 3 and so on.

  /// Null if there is none.
  const SolverRecord* find_solver(Problem problem, const std::string& solver_label) const;
  /// What the arguments of all sittings give that flag.
  std::vector<std::string> values_of(const std::string& flag) const;
};

/// Throws BadInput if the folder has none, or one that is damaged or too new.
Manifest read_manifest(const std::filesystem::path& folder);
void write_manifest(const std::filesystem::path& folder, const Manifest& manifest);

/// Unless it is there already.
void add_host(Manifest& manifest, const HostRecord& host);

/// The first difference in build, settings, inputs or solvers, in words. Rows of such runs must not be mixed.
std::optional<std::string> first_difference(const Manifest& earlier, const Manifest& later, bool any_build);

/// The same, but only in the settings, and in the problems and solvers that both have. So one can extend the other.
std::optional<std::string> first_conflict(const Manifest& earlier, const Manifest& later);

/// Throws BadInput for a row of a solver that the folder's manifest lacks, since only that says how to judge it.
void require_known_solvers(const InstanceRecord& record, const Manifest& manifest, const std::filesystem::path& folder);

/// Notes the builds of `other` that `manifest` does not know.
void add_builds(Manifest& manifest, const Manifest& other);

/// Whether they would be written alike.
bool is_same_manifest(const Manifest& one, const Manifest& other);

}  // namespace gridbench
