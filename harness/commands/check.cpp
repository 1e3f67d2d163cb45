// `gridbench check`: judges a file of answers, with a verdict and a reason for each case.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/external/plain_text.hpp"
#include "harness/judge/judge.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/measure/reference.hpp"
#include "harness/resources.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct CheckRequest {
  CaseFile input;
  std::filesystem::path output;  ///< "-" for standard input.
  std::optional<std::filesystem::path> proof;
  bool any_shortest = false;
  Resources resources{.timeout_seconds = 10};
};

/// Far more than right answers take, yet little for small cases, so that a runaway program's output is soon refused.
std::size_t most_answer_bytes(const std::vector<Instance>& instances) {
  std::size_t bytes = 16 * kMebibyte;
  for (const Instance& instance : instances) bytes += 64 + 16 * instance.grid->cell_count();
  return std::min<std::size_t>(bytes, 1024 * kMebibyte);
}

std::vector<Instance> read_instances(const CaseFile& file) {
  const std::unique_ptr<CaseSource> cases = file.open();
  std::vector<Instance> instances;
  while (std::optional<Case> next = cases->next()) instances.push_back(std::move(next->instance));
  if (instances.empty()) throw bad_input_at(file.name(), 1, "this file holds no case");
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
  return instances;
}

MeasuredCase case_of(const Instance& instance, std::string_view answer) {
  MeasuredCase measured(instance, 1);
  measured.measurements.front().push_back(Measurement::of_text(instance, answer));
  return measured;
}

const Solvers& author() {
  static const Solvers kAuthor(1);
  return kAuthor;
}

Verdict verdict_on(const MeasuredCase& measured, bool any_shortest) {
  return judge(measured, author(), any_shortest).verdicts.front().front();
}

/// What is said about one case.
struct Outcome {
  std::string words;
  bool is_ok = true;
  bool is_only_replayed = false;
};

Outcome outcome_of(const Verdict& verdict) {
  if (verdict.status != Status::ok) return {"wrong: " + verdict.reason, false};
  if (verdict.checked == Checked::proof) return {"ok: proven by the verifier"};
  if (verdict.checked == Checked::reference) return {"ok: right by the reference solution"};
  if (verdict.checked == Checked::agreement) return {"ok: valid, and the exact solver agrees"};
  return {"ok: valid but unproven, since the exact solver did not finish; try a longer --timeout", true, true};
}

std::vector<Outcome> judge_all(const std::vector<Instance>& instances, const std::vector<std::string_view>& answers,
                               const CheckRequest& request) {
  std::vector<Outcome> outcomes(instances.size());
  tbb::enumerable_thread_specific<Measurer> measurers(
      MeasureSettings{.method = {request.resources.limits()}, .ask_reference = AskReference::on_answers});
  with_threads(request.resources.threads(), [&] {
    tbb::parallel_for(std::size_t{0}, instances.size(), [&](std::size_t index) {
      MeasuredCase measured = case_of(instances[index], answers[index]);
      measurers.local().measure(measured, author());
      outcomes[index] = outcome_of(verdict_on(measured, request.any_shortest));
    });
  });
  return outcomes;
}

std::vector<Outcome> judge_by_proofs(const std::vector<Instance>& instances,
                                     const std::vector<std::string_view>& answers, TextInput& proofs) {
  std::vector<Outcome> outcomes;
  for (std::size_t index = 0; index < instances.size(); ++index) {
    const Instance& instance = instances[index];
    const Measurement shown = Measurement::of_read(rules_of(instance.problem).proven_answer(instance, proofs));
    MeasuredCase measured = case_of(instance, answers[index]);
    measured.proof = {shown.answer};
    const Verdict verdict = verdict_on(measured, false);
    if (verdict.status != Status::ok) {
      outcomes.push_back(outcome_of(verdict));
    } else {
      outcomes.push_back(shown.answer ? Outcome{"ok: shown by the proof"}
                                      : Outcome{"not shown: " + shown.reason, false});
    }
  }
  return outcomes;
}

std::optional<TextInput> open_proofs(const CheckRequest& request) {
  if (!request.proof) return std::nullopt;
  require_proofs(*request.input.problem);
  if (request.any_shortest)
    throw BadInput("--proof accepts only the answer that it shows, so it excludes --any-shortest");
  return *request.proof == "-" ? TextInput::of_standard_input() : TextInput::of_file(*request.proof);
}

ExitCode check_command(const CheckRequest& request) {
  if (std::ranges::count(std::array{request.input.is_standard_input(), request.output == "-", request.proof == "-"},
                         true) > 1)
    throw BadInput(fmt::format("only one of the {} files can be standard input", request.proof ? "three" : "two"));
  const std::vector<Instance> instances = read_instances(request.input);
  const std::string text =
      plain_text(read_bytes(request.output == "-" ? "/dev/stdin" : request.output, most_answer_bytes(instances)));
  const std::vector<std::string_view> answers = split_answers(instances, text);
  std::optional<TextInput> proofs = open_proofs(request);
  const std::vector<Outcome> outcomes =
      proofs ? judge_by_proofs(instances, answers, *proofs) : judge_all(instances, answers, request);

  std::string lines;
  for (std::size_t index = 0; index < outcomes.size(); ++index)
    lines += fmt::format("case {}: {}\n", index + 1, outcomes[index].words);
  const std::string_view extra = answers.back();
  if (!extra.empty()) lines += fmt::format("after the last case: wrong: there is extra text: {}\n", in_quotes(extra));
  const bool has_extra_proof = proofs && proofs->peek() != TextInput::kEnd;
  if (has_extra_proof) {
    lines += fmt::format("after the last case: wrong: {}:{}: there is more after the last proof\n", proofs->name(),
                         proofs->line());
  }
  const auto right = std::ranges::count(outcomes, true, &Outcome::is_ok);
  const auto unproven = std::ranges::count(outcomes, true, &Outcome::is_only_replayed);
  lines += fmt::format("{} of {} cases ok{}\n", right, outcomes.size(),
                       unproven > 0 ? fmt::format(", {} of them unproven", unproven) : "");
  print_to_standard_output(lines);
  return right == std::ssize(outcomes) && extra.empty() && !has_extra_proof ? ExitCode::done : ExitCode::finding;
}

}  // namespace

Command declare_check(const Invocation& /*invocation*/) {
  Command command("check", "Judge a file of answers", R"(Examples:
  gridbench check route tests.txt answers.txt
  ./a.out < boards.txt | gridbench check escape boards.txt -
  gridbench check escape boards.txt answers.txt --proof boards.proof)");
  auto& request = command.make<CheckRequest>();
  add_problem(command, request.input.problem);
  command.text("input", "", "The cases", request.input.path);
  command.text("output", "", "The answers, or - for standard input", request.output);
  command.text("--proof", "FILE", "Consult no solver, and accept only what this file from solve --proof shows",
               request.proof);
  add_map(command, request.input.map);
  add_any_shortest(command, request.any_shortest);
  add_resources(command, request.resources);
  add_languages(command);
  command.action = [&] { return check_command(request); };
  return command;
}

}  // namespace gridbench
