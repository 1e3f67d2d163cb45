// What a lineup did on one instance, before anyone has judged it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/status.hpp"
#include "problems/answer_reader.hpp"

namespace gridbench {

/// What an external program wrote, cut short.
struct ProgramText {
  std::string output;
  std::string error_tail;
};

/// One repeat of one solver.
struct Attempt {
  /// `ok` means that it gave an answer, and `wrong` that its output is none.
  Status status = Status::ok;
  std::string reason;
  /// Repeats with the same answer share it. An attempt that is timed from several solves can give a second answer.
  std::shared_ptr<const Answer> answer;
  std::shared_ptr<const Answer> second_answer;
  std::optional<std::int64_t> wall_ns;
  std::optional<std::int64_t> cpu_ns;
  std::optional<std::int64_t> yardstick_ns;
  std::optional<std::int64_t> waited_ns;
  std::optional<std::int64_t> peak_bytes;
  std::optional<std::int64_t> expanded;
  std::optional<std::int64_t> lower_bound;
  std::shared_ptr<const ProgramText> text;

  static Attempt ended(Status status, std::string reason) {
    Attempt attempt;
    attempt.status = status;
    attempt.reason = std::move(reason);
    return attempt;
  }

  /// The answer that a program printed as `text`.
  static Attempt of_text(Problem problem, std::string_view text) {
    ReadAnswer read = read_answer(problem, text);
    if (!read.answer) return ended(Status::wrong, std::move(read.fault));
    Attempt attempt;
    attempt.answer = std::make_shared<const Answer>(std::move(*read.answer));
    return attempt;
  }
};

struct Trial {
  Trial(Instance instance_to_solve, std::size_t contestants, std::string instance_id = {})
      : instance(std::move(instance_to_solve)), id(std::move(instance_id)), attempts(contestants) {}

  Instance instance;
  std::string id;
  /// For each contestant, its repeats so far. One that is not `ok` is its last.
  std::vector<std::vector<Attempt>> attempts;
  /// The answer of the built-in `auto` to an `escape` board, if it was consulted and finished.
  std::shared_ptr<const Answer> reference;
};

}  // namespace gridbench
