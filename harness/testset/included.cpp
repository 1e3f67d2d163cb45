#include "harness/testset/included.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/folders.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "harness/library/answer_files.hpp"
#include "harness/source/plan.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

std::optional<std::string> why_not_a_test(const Instance& instance, const Domain& domain) {
  if (!is_within_sizes(instance, domain)) {
    return fmt::format("tests have sizes from {}x{} to {}x{}", domain.smallest().rows, domain.smallest().cols,
                       domain.largest().rows, domain.largest().cols);
  }
  const std::int64_t cases = std::ssize(instance.later_cases) + 1;
  // A built-in problem's contest sets no limit.
  if (domain.problem == Problem::own && (cases < domain.cases.least || cases > domain.cases.most))
    return fmt::format("it has {}, and tests have {} to {}", counted(cases, "case"), domain.cases.least,
                       domain.cases.most);
  if (auto refusal = rules_of(domain.problem).refusal(instance)) return refusal;
  if (!fits_case_format(instance)) return "the contest's format cannot express its ends";
  if (!domain.contains(instance)) return "it has no way, which --solvable promises";
  return std::nullopt;
}

void include_file(const CaseFile& file, const Domain& domain, const CheckRequest& request, IncludedTests& included) {
  std::vector<Instance> instances = read_all_instances(file, request.resources);
  if (domain.cases.most > 1) instances = {file_of(std::move(instances))};
  const bool is_sample =
      same_ignoring_case(std::filesystem::absolute(file.path).parent_path().filename().native(), "sample");
  constexpr std::size_t kLongestName = 60;
  std::string name = FileNames().for_text(file.path.stem()).substr(0, kLongestName);
  std::ranges::replace(name, '.', '-');
  for (std::size_t place = 0; place < instances.size(); ++place) {
    const std::string part = instances.size() > 1 ? fmt::format("case {} of ", place + 1) : "";
    if (const auto cause = why_not_a_test(instances[place], domain))
      throw BadInput(fmt::format("{}{} cannot be a test: {}", part, file.name(), *cause));
    included.tests.push_back({.kind = is_sample ? ProblemTest::Kind::sample : ProblemTest::Kind::included,
                              .name = name,
                              .description = fmt::format("Included: {}{}.", part, file.path.filename().string()),
                              .instance = instances[place],
                              .file = file.name()});
  }
  if (auto fault = fault_of_stored_answer(file, request)) included.wrong_answers.push_back(std::move(*fault));
}

}  // namespace

IncludedTests included_tests(const std::vector<std::string>& folders, const Domain& domain,
                             const CheckRequest& request) {
  IncludedTests included;
  for (const std::string& folder : folders) {
    if (!is_folder(folder))
      throw BadInput(fmt::format("--include takes a folder of .in files, and {} is no folder", in_quotes(folder)));
    const Plan plan = make_plan({folder}, domain.problem, {}, {}, {}, Grouping::single_cases);
    if (!plan.has_tests)
      throw BadInput(fmt::format("--include takes a folder of .in files, but {} has scenarios", folder));
    for (const Input& input : plan.inputs) include_file(input.file->file(), domain, request, included);
  }
  return included;
}

}  // namespace gridbench
