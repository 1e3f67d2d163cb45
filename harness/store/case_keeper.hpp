// Chooses what failures/, unsolved/ and slowest/ keep, so that they stay bounded and every solver has its share.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/store/saved_case.hpp"
#include "problems/definition.hpp"

namespace gridbench {

/// For any thread.
class CaseKeeper {
 public:
  static constexpr std::size_t kFailuresPerSolver = 10;
  static constexpr std::size_t kUnsolvedPerSolver = 3;
  /// Each solver's slowest is kept, and then the next slowest until a problem has this many.
  static constexpr std::size_t kFewestSlowestPerProblem = 3;
  /// Only a finding is worth the room of a larger grid.
  static constexpr std::int64_t kMostCellsWithoutFinding = std::int64_t{1} << 22;

  /// What the folder already has counts toward the bounds.
  explicit CaseKeeper(std::filesystem::path results_folder);

  /// A quick test of whether add() is worth calling. `wall_ns` matters only with `ok`.
  bool would_keep(const Instance& instance, const std::string& solver, Status status, std::int64_t wall_ns) const;
  /// A case that is not `ok` is written at once, if it is among its solver's smallest. Returns whether it is that
  /// solver's first finding, which stays whatever its size, since a message names it.
  bool add(SavedCase saved);
  /// Brings slowest/ up to date.
  void write_slowest();
  /// The same, so that a kill loses nothing, unless this has already taken more than its small share of the time.
  void write_slowest_if_cheap();

 private:
  using Clock = std::chrono::steady_clock;

  using Owner = std::pair<Problem, std::string>;

  struct Written {
    Status status = Status::ok;
    std::int64_t cells = 0;
    std::string stem = {};
    bool is_first = false;
  };
  /// One solver's cases in one folder.
  using Shelf = std::vector<Written>;

  /// Where on the shelf the case goes: at its end, in place of another, or nowhere.
  static std::optional<std::size_t> place_for(const Shelf& shelf, const Written& offered);
  bool add_unsuccessful(const SavedCase& saved);
  void add_slow(SavedCase saved);
  std::vector<const SavedCase*> slowest_to_write() const;
  void write_changes();

  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  std::map<Owner, Shelf> failures_;
  std::map<Owner, Shelf> unsolved_;
  std::map<Owner, std::vector<SavedCase>> slowest_;  ///< The slowest first.
  /// The stem and the time of each case in slowest/.
  std::map<std::string, std::int64_t> written_slowest_;
  bool slowest_have_changed_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::duration spent_writing_{};
};

}  // namespace gridbench
