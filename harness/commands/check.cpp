// `gridbench check`: judges a file of answers, with a verdict and a reason for each case.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/answer_files.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/reference.hpp"
#include "harness/store/csv.hpp"
#include "problems/arrays/dataset_file.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct CheckFlags : CheckRequest {
  CaseFile input;
  std::filesystem::path output;  ///< "-" for standard input.
  std::optional<std::filesystem::path> proof;
  std::optional<std::filesystem::path> csv;
};

std::string verdict_in_words(const CheckedAnswer& answer, bool by_proof) {
  if (answer.status == Status::wrong) return "wrong: " + answer.reason;
  if (answer.status != Status::ok)
    return by_proof ? "not shown: " + answer.reason
                    : "valid but unproven: " + answer.reason + "; try a longer --timeout";
  if (answer.checked == Checked::replay) {
    return answer.suboptimality ? fmt::format("ok: valid, with a suboptimality of {:.4f}", *answer.suboptimality)
                                : "ok: valid";
  }
  if (by_proof) return "ok: shown by the proof";
  if (answer.checked == Checked::reference) return "ok: right by the reference solution";
  return answer.checked == Checked::proof ? "ok: proven by the verifier" : "ok: valid, and the exact solver agrees";
}

/// Empty unless the answers are inexact and some optimum is known.
std::string scores_in_words(const std::vector<CheckedAnswer>& checked) {
  std::int64_t scored = 0;
  std::int64_t optimal = 0;
  double sum = 0;
  double worst = 0;
  for (const CheckedAnswer& answer : checked) {
    if (!answer.suboptimality) continue;
    ++scored;
    optimal += *answer.suboptimality <= 1 ? 1 : 0;
    sum += *answer.suboptimality;
    worst = std::max(worst, *answer.suboptimality);
  }
  if (scored == 0) return "";
  return fmt::format("Suboptimality of {}: mean {:.4f}, worst {:.4f}; {} optimal\n", counted(scored, "answer"),
                     sum / static_cast<double>(scored), worst, optimal);
}

std::string verdicts_as_csv(const std::vector<CheckedAnswer>& checked) {
  const auto field = [](std::optional<double> number) { return number ? fmt::format("{}", *number) : ""; };
  std::string text = fmt::format("case,status,cost,best,suboptimality,reason{}", kCsvLineEnd);
  for (std::size_t index = 0; index < checked.size(); ++index) {
    const CheckedAnswer& answer = checked[index];
    const bool is_decided = answer.status == Status::ok || answer.status == Status::wrong;
    std::optional<double> suboptimality = answer.suboptimality;
    if (!suboptimality && answer.status == Status::ok && answer.checked != Checked::replay && answer.cost >= 0.0)
      suboptimality = 1;
    text += fmt::format("{},{},{},{},{},{}{}", index + 1, is_decided ? name_of(answer.status) : "unproven",
                        field(answer.cost), field(answer.best_cost), field(suboptimality),
                        answer.reason.empty() ? "" : csv_text(answer.reason), kCsvLineEnd);
  }
  return text;
}

std::optional<TextInput> open_proofs(const CheckFlags& request) {
  if (!request.proof) return std::nullopt;
  require_proofs(*request.input.problem);
  if (request.any_shortest)
    throw BadInput("--proof accepts only the answer that it shows, so it excludes --any-shortest");
  return *request.proof == "-" ? TextInput::of_standard_input() : TextInput::of_file(*request.proof);
}

ExitCode check_command(const CheckFlags& request) {
  if (std::ranges::count(std::array{request.input.is_standard_input(), request.output == "-", request.proof == "-"},
                         true) > 1)
    throw BadInput(fmt::format("only one of the {} files can be standard input", request.proof ? "three" : "two"));
  const std::vector<Instance> instances = read_all_instances(request.input, request.resources);
  const bool has_arrays = has_npz_ending(request.output);
  const std::vector<ReadAnswer> arrays =
      has_arrays ? read_npz_answers(request.output, instances) : std::vector<ReadAnswer>();
  const std::string text =
      has_arrays ? "" : read_answers_to(instances, request.output == "-" ? "/dev/stdin" : request.output);
  const std::vector<std::string_view> answers = split_answers(instances, text);
  std::optional<TextInput> proofs = open_proofs(request);
  std::optional<Output> csv;
  if (request.csv) csv.emplace(*request.csv);
  const auto answer_to = [&](std::size_t index) {
    return has_arrays ? Measurement::of_read(arrays[index]) : Measurement::of_text(instances[index], answers[index]);
  };
  const std::vector<CheckedAnswer> checked = check_answers(instances, answer_to, request, proofs ? &*proofs : nullptr);

  std::string lines;
  for (std::size_t index = 0; index < checked.size(); ++index)
    lines += fmt::format("case {}: {}\n", index + 1, verdict_in_words(checked[index], proofs.has_value()));
  const std::string_view extra = answers.back();
  if (!extra.empty()) lines += fmt::format("after the last case: wrong: there is extra text: {}\n", in_quotes(extra));
  const bool has_extra_proof = proofs && proofs->peek() != TextInput::kEnd;
  if (has_extra_proof) {
    lines += fmt::format("after the last case: wrong: {}:{}: there is more after the last proof\n", proofs->name(),
                         proofs->line());
  }
  const auto right = std::ranges::count(checked, Status::ok, &CheckedAnswer::status);
  const auto unproven = std::ranges::count(checked, Status::timeout, &CheckedAnswer::status);
  lines += fmt::format("{} of {} cases ok{}\n", right, checked.size(),
                       unproven > 0 ? fmt::format(", and {} unproven", unproven) : "");
  if (csv) {
    csv->write(verdicts_as_csv(checked));
    csv->commit();
  }
  const bool csv_is_printed = request.csv && (request.csv->empty() || *request.csv == "-");
  if (!csv_is_printed) print_to_standard_output(lines + scores_in_words(checked));
  if (right + unproven < std::ssize(checked) || !extra.empty() || has_extra_proof) return ExitCode::finding;
  return unproven > 0 ? ExitCode::could_not_finish : ExitCode::done;
}

}  // namespace

Command declare_check(const Invocation& /*invocation*/) {
  Command command("check", "Judge a file of answers", R"(Examples:
  gridbench check route tests.txt answers.txt
  ./a.out < boards.txt | gridbench check escape boards.txt -
  gridbench check escape boards.txt answers.txt --proof boards.proof
  gridbench check octile queries.txt paths.txt --inexact --csv scores.csv

Exit 1 if an answer is wrong, and else 3 if one is valid but can be neither proven nor refuted.)");
  auto& request = command.make<CheckFlags>();
  add_problem(command, request.input.problem);
  command.text("input", "", "The cases", request.input.path);
  command.text("output", "", "The answers: text, a .npz, or - for standard input", request.output);
  command.text("--proof", "FILE", "Ask no solver, and accept only what this file from solve --proof shows",
               request.proof);
  command.flag("--inexact", "Accept any valid answer, and score it against the best", request.exact, false);
  command.text("--csv", "FILE", "Also write each case's status, cost and suboptimality", request.csv);
  add_map(command, request.input.maps);
  add_any_shortest(command, request.any_shortest);
  add_resources(command, request.resources);
  add_languages(command);
  command.action = [&] { return check_command(request); };
  return command;
}

}  // namespace gridbench
