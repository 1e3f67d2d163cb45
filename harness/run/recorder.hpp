// The end of a run's pipeline: judges finished cases and stores what came of them.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/judge/judge.hpp"
#include "harness/run/schedule.hpp"
#include "harness/source/task_stream.hpp"
#include "harness/store/case_keeper.hpp"
#include "harness/store/record.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {

/// What a run's exit code follows from.
struct Tally {
  std::int64_t instances = 0;
  std::int64_t findings = 0;
  std::int64_t supported_rows = 0;
  std::string why_unsupported;  ///< A solver and its reason, from the first such row.
  std::int64_t missing_proofs = 0;
  std::string why_no_proof;  ///< The first such instance and its reason.

  void add_missing_proof(const std::string& why) {
    if (missing_proofs++ == 0) why_no_proof = why;
  }

  void add(const InstanceRecord& record) {
    ++instances;
    for (const Row& row : record.runs) {
      findings += is_finding(row.status) ? 1 : 0;
      supported_rows += row.status == Status::unsupported ? 0 : 1;
      if (row.status == Status::unsupported && why_unsupported.empty())
        why_unsupported = row.solver + ": " + row.reason;
    }
  }

  void add(const Tally& other) {
    instances += other.instances;
    findings += other.findings;
    supported_rows += other.supported_rows;
    if (why_unsupported.empty()) why_unsupported = other.why_unsupported;
    missing_proofs += other.missing_proofs;
    if (why_no_proof.empty()) why_no_proof = other.why_no_proof;
  }
};

/// Holds the lengths that scenarios publish against the verifier's. The verifier decides, so this only warns.
class PublishedCheck {
 public:
  /// Scenarios allow diagonal moves, so this passes over a problem that only counts moves. For any thread.
  void compare(const Plan& plan, const Task& task, const Judgement& judgement);

  /// Once for all that differed, if any did.
  void warn() const;

 private:
  std::mutex mutex_;
  std::int64_t compared_ = 0;
  std::int64_t different_ = 0;
  std::int64_t first_number_ = 0;
  std::string first_;
};

/// An instance that has rows from an earlier sitting, and is to get more.
struct HeldInstance {
  std::string id;  ///< It keeps this, and its dataset, whichever input gives it now.
  std::string dataset;
  std::vector<bool> is_left_out;  ///< For each solver of its part.
};

/// One go at a folder.
struct Sitting {
  int number = 1;
  std::map<std::int64_t, HeldInstance> held = {};  ///< By the instance's number in the plan.

  /// Null for a new instance.
  const HeldInstance* find(const Task& task) const {
    const auto found = held.find(task.number);
    return found == held.end() ? nullptr : &found->second;
  }
};

class Recorder {
 public:
  /// `manifest` and `jobs` say how the cases are measured, and `host` where.
  Recorder(const Schedule& schedule, const Manifest& manifest, int jobs, std::string host, const Sitting& sitting,
           ResultsFolder& folder);

  /// With its id in the folder. A solver that is left out has a last measurement already, which is not stored.
  MeasuredCase case_to_measure(const Task& task) const;

  /// `cases[i]` is of `tasks[i]`. For any thread.
  Tally record(std::span<const Task> tasks, std::span<const MeasuredCase> cases);

  void write_slowest() { keeper_.write_slowest(); }
  void warn_of_published_lengths() const { published_.warn(); }

 private:
  InstanceRecord record_of(const Task& task, const MeasuredCase& measured, const Judgement& judgement) const;
  void keep_cases(const Task& task, const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement);

  const Schedule& schedule_;
  SettingsRecord settings_;
  bool lists_verdicts_;
  int jobs_;
  std::string host_;
  const Sitting& sitting_;
  ResultsFolder& folder_;
  CaseKeeper keeper_;
  PublishedCheck published_;
};

}  // namespace gridbench
