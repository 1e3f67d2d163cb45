// The solves that brought the process down, which a resumed run records and does not try again.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "harness/measure/crash_guard.hpp"
#include "harness/measure/lineup.hpp"
#include "harness/measure/trial.hpp"

namespace gridbench {

/// The file crashes.txt, with a line for each such solve: the instance, the solver and the cause.
class CrashLog {
 public:
  explicit CrashLog(const std::filesystem::path& results_folder);

  /// Safe in a signal handler.
  void write(const SolveInProgress& solve, std::string_view cause) const;

  /// Gives each contestant that crashed on this instance its attempt, so that it is not called again.
  void fill_in(Trial& trial, const Lineup& lineup) const;

  std::set<std::string, std::less<>> solvers_that_crashed_on_decoys() const;

  static void remove_from(const std::filesystem::path& results_folder);

 private:
  std::filesystem::path path_;
  /// By instance and solver. The instance of a decoy is empty.
  std::map<std::pair<std::string, std::string>, std::string> causes_;
};

}  // namespace gridbench
