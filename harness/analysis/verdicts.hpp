// What became of each program on each test, as a teacher or a contest would list it. A test is one instance.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/store/manifest.hpp"
#include "harness/store/record.hpp"

namespace gridbench::analysis {

struct ProgramVerdicts {
  std::string solver;
  /// For each test; empty where it did not run.
  std::vector<std::optional<Status>> statuses = {};
  std::int64_t passed = 0;
  std::int64_t tests = 0;
  std::optional<std::size_t> first_failure = {};
  std::optional<std::int64_t> max_cpu_ns = {};
  bool compiles = true;
  bool is_of_known_language = true;

  Status status() const { return first_failure ? *statuses[*first_failure] : Status::ok; }
};

struct Verdicts {
  /// In the order of the inputs. Each is its file's name, followed by `:N` if the file has several cases.
  std::vector<std::string> tests;
  std::vector<ProgramVerdicts> programs;  ///< In the manifest's order.
};

class VerdictCollector {
 public:
  explicit VerdictCollector(const Manifest& manifest);

  void add(const InstanceRecord& record);
  Verdicts finish();

 private:
  struct Test {
    std::string name;
    std::vector<std::optional<Status>> statuses = {};  ///< By program.
  };

  std::size_t place_of(const std::string& solver);

  const Manifest& manifest_;
  std::map<std::string, std::size_t, std::less<>> input_by_hash_;
  std::map<std::string, std::size_t> program_by_label_;
  std::vector<ProgramVerdicts> programs_;
  std::multimap<std::pair<std::size_t, std::int64_t>, Test> tests_;  ///< By input, then by case.
};

/// For a results folder with no finding. Throws CannotFinish if a program in it is of no known language, since that may
/// be wrong too.
void require_all_judged(const std::filesystem::path& folder);

}  // namespace gridbench::analysis
