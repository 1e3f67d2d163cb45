// `gridbench show`: draws one case with its answer.
#include <fmt/core.h>

#include <cstdint>
#include <filesystem>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/resources.hpp"
#include "harness/source/suite.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

struct ShowRequest {
  CaseFile file{.path = {}, .grouping = Grouping::single_cases};
  std::int64_t case_number = 1;
  std::filesystem::path svg_file;  ///< Empty for the terminal.
  double timeout_seconds = 10;
};

Instance chosen_instance(const ShowRequest& request) {
  const auto source = request.file.open();
  std::int64_t cases = 0;
  while (const auto next = source->next()) {
    if (++cases == request.case_number) return next->instance;
  }
  throw BadInput(fmt::format("{}: there is no case {}: it holds {}", request.file.name(), request.case_number, cases));
}

/// Tells the user why, if there is none.
std::optional<Answer> best_answer(const Instance& instance, const ShowRequest& request) {
  if (auto verified = rules_of(instance.problem).verified_answer(instance)) return verified;
  Workspace workspace;
  SingleSolve solve =
      solve_once(prepare_solver(built_in_solvers(), instance.problem, traits_of(instance.problem).fastest_solver),
                 instance, limits_of(Resources{request.timeout_seconds}), workspace);
  if (solve.status == Status::ok) return std::move(solve.answer);
  tell_user(fmt::format("{}: case {} is drawn without an answer: {}{}", request.file.name(), request.case_number,
                        solve.reason, solve.status == Status::timeout ? "; --timeout gives more time" : ""));
  return std::nullopt;
}

void check_svg_name(const ShowRequest& request) {
  const std::string ending = request.svg_file.extension().string();
  if (!ending.empty() && !same_ignoring_case(ending, ".svg"))
    throw BadInput(fmt::format("{}: show writes SVG, so end the name in .svg", request.svg_file.string()));
}

/// A drawing has no place for symbols or parameters, so a small case that has them is shown as it is written.
std::string text_for_terminal(const Instance& instance, const std::optional<Answer>& answer) {
  constexpr std::int64_t kMostBulk = 2500;
  const InputFormat& format = input_format_of(instance.problem);
  if (format.is_bare() || !answer || bulk_of(instance) > kMostBulk) return draw_as_text(instance, answer);
  return fmt::format("{}, {}×{}: {}.\n{}", name_of(instance.problem), instance.grid->rows(), instance.grid->cols(),
                     definition_of(instance.problem).illustrate(instance, &*answer, 0).answer_in_words,
                     printable(format.cases_text(instance)));
}

ExitCode show_command(const ShowRequest& request) {
  check_svg_name(request);
  const Instance instance = chosen_instance(request);
  stop_gently_on_signals();
  std::optional<Output> svg_file;
  if (!request.svg_file.empty()) svg_file.emplace(request.svg_file);

  const std::optional<Answer> answer = best_answer(instance, request);
  if (svg_file) {
    svg_file->write(draw_as_svg(instance, answer));
    svg_file->commit();
  } else {
    print_to_standard_output(text_for_terminal(instance, answer));
  }
  return answer ? ExitCode::done : ExitCode::could_not_finish;
}

}  // namespace

Command declare_show(const Invocation& /*invocation*/) {
  Command command("show", "Draw a case with its answer", R"(Examples:
  gridbench show route mazes.txt --case 3
  gridbench show escape boards.txt -o board.svg)");
  auto& request = command.make<ShowRequest>();
  add_problem(command, request.file.problem);
  command.text("file", "", "A contest's file, a .scen or a .npz", request.file.path);
  command.number_with_default("--case", "K", "Counted from 1", request.case_number, std::int64_t{1}, kMostInstances);
  add_map(command, request.file.maps);
  command.number_with_default("--timeout", "SECONDS", "For the solve", request.timeout_seconds, kLeastSeconds,
                              kMostSeconds);
  command.text("-o,--out", "FILE.svg", "Default: draw in the terminal", request.svg_file);
  add_languages(command);
  command.action = [&] { return show_command(request); };
  return command;
}

}  // namespace gridbench
