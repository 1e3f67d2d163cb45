// `gridbench report`: writes a results folder's summary and report again.
#include "harness/report/report.hpp"
#include "base/messages.hpp"
#include "harness/cli/command.hpp"

namespace gridbench {

Command declare_report(const Invocation& /*invocation*/) {
  Command command("report", "Write a results folder's summary and report again", R"(Examples:
  gridbench report results/mine
  gridbench report results/mine --baseline bitset)");
  auto& folder = command.make<std::filesystem::path>();
  auto& baseline = command.make<std::string>();
  command.text("dir", "", "A results folder", folder);
  command.text("--baseline", "NAME", "The solver that speed-ups are over (default: the run's)", baseline);
  command.action = [&] {
    print_to_standard_output(write_reports(folder, baseline));
    return ExitCode::done;
  };
  return command;
}

}  // namespace gridbench
