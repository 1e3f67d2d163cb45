#include "harness/library/answer_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/library/calls.hpp"
#include "problems/arrays/npz.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

std::optional<std::filesystem::path> stored_answer_to(std::filesystem::path test) {
  if (!same_ignoring_case(test.extension().native(), ".in")) return std::nullopt;
  for (const char* ending : {".ans", ".ANS", ".Ans"}) {
    if (std::error_code ignored; std::filesystem::is_regular_file(test.replace_extension(ending), ignored)) return test;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Instance> read_all_instances(const CaseFile& file, const Resources& resources) {
  constexpr std::int64_t kBytesOfACase = 1024;  // Beside its cells: the instance, its verdict and its line.
  constexpr std::int64_t kLeastMebibytes = 256;
  const std::int64_t mebibytes = std::max(resources.memory_mib, kLeastMebibytes);
  const std::unique_ptr<CaseSource> cases = file.open();
  std::vector<Instance> instances;
  std::int64_t bytes = 0;
  while (std::optional<Case> next = cases->next()) {
    const Grid& grid = *next->instance.grid;
    // A scenario's queries share their maps, and those of a dataset may.
    const bool is_shared = next->scenario || (!instances.empty() && instances.back().grid == next->instance.grid);
    bytes += kBytesOfACase + (is_shared ? 0 : grid.cell_count() * (grid.has_values() ? 9 : 1));
    if (bytes >> 20 > mebibytes) {
      throw BadInput(
          fmt::format("{}: its first {} are past the limit of {} MiB; check them in parts, or raise --memory",
                      file.name(), counted(std::ssize(instances) + 1, "case"), mebibytes));
    }
    instances.push_back(std::move(next->instance));
  }
  if (instances.empty()) throw bad_input_at(file.name(), 1, "this file holds no case");
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
  return instances;
}

std::string read_answers_to(const std::vector<Instance>& instances, const std::filesystem::path& file) {
  std::size_t bytes = 16 * kMebibyte;
  for (const Instance& instance : instances) bytes += 64 + 32 * bulk_of(instance);
  std::string answers = read_bytes(file, std::min<std::size_t>(bytes, 1024 * kMebibyte));
  if (starts_a_numpy_file(answers))
    throw BadInput(file.string() + ": answers as arrays must be in a file whose name ends in .npz");
  return plain_text(std::move(answers));
}

std::optional<std::string> fault_of_stored_answer(const CaseFile& test, const CheckRequest& request) {
  const std::optional<std::filesystem::path> file = stored_answer_to(test.path);
  if (!file) return std::nullopt;
  const std::vector<Instance> instances = read_all_instances({test.path, test.problem, test.maps}, request.resources);
  const std::string text = read_answers_to(instances, *file);
  const std::vector<std::string_view> answers = split_answers(instances, text);
  const auto answer_to = [&](std::size_t index) { return Measurement::of_text(instances[index], answers[index]); };
  const std::vector<CheckedAnswer> checked = check_answers(instances, answer_to, request);
  const auto wrong = std::ranges::find(checked, Status::wrong, &CheckedAnswer::status);
  if (wrong == checked.end() && answers.back().empty()) return std::nullopt;
  const bool has_case = wrong != checked.end() && instances.size() > 1;
  return fmt::format("{} disagrees with the reference{}: {}", file->string(),
                     has_case ? fmt::format(" on case {}", wrong - checked.begin() + 1) : "",
                     wrong != checked.end() ? wrong->reason : "there is extra text: " + in_quotes(answers.back()));
}

}  // namespace gridbench
