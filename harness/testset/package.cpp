// Writes a test set in the ICPC's problem package format.
#include <fmt/format.h>
#include <xxhash.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/external/languages.hpp"
#include "harness/external/solutions.hpp"
#include "harness/process/watcher.hpp"
#include "harness/testset/input_description.hpp"
#include "harness/testset/packaged_program.hpp"
#include "harness/testset/test_set.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

/// Turns a testlib checker's arguments and exit codes into those of the format.
constexpr std::string_view kTestlibAdapter = R"sh(#!/bin/sh
input=$(realpath "$1") answer=$(realpath "$2") feedback=$(realpath "$3")
cat >"$feedback/output"
cd "$(dirname "$0")" || exit 1
export {}=2048 {}=7000
({} "$input" "$feedback/output" "$answer") 2>"$feedback/judgemessage.txt"
code=$?
grep -q '^partially correct (' "$feedback/judgemessage.txt" && exit 43
case $code in 0) exit 42 ;; 1 | 2) exit 43 ;; *) exit 1 ;; esac
)sh";

fs::path without_last_slash(const fs::path& folder) {
  const fs::path whole = fs::absolute(folder).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

void write_text(const fs::path& file, std::string_view text) {
  make_folder(file.parent_path());
  replace_file(file, text);
}

void write_script(const fs::path& file, std::string_view text) {
  write_text(file, text);
  fs::permissions(file, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
}

bool is_source(const fs::path& program) { return language_of(sources_of(program).front()) != nullptr; }

/// As one file if it can be, and else as a folder. `name` holds only what the format allows. Returns the name of the
/// entry point in a folder of several files.
std::optional<std::string> copy_program(const fs::path& program, const fs::path& folder, const std::string& name) {
  if (!is_source(program)) {
    make_folder(folder / name);
    fs::copy_file(program, folder / name / "run");
    write_script(folder / name / "build", "#!/bin/sh\n");
    return std::nullopt;
  }
  const std::vector<PackagedFile> files = packaged_files_of(program);
  const bool is_one_file = can_be_one_file(files, name);
  for (const PackagedFile& file : files) write_text(is_one_file ? folder / name : folder / name / file.name, file.text);
  if (files.size() == 1) return std::nullopt;
  const fs::path& entry = files.front().name;
  return entry.extension() == ".java" ? entry.stem() : entry;
}

void copy_testlib_checker(const fs::path& program, const fs::path& folder) {
  std::string build;
  std::string run = "./checker";
  make_folder(folder);
  if (is_source(program)) {
    const std::vector<PackagedFile> files = packaged_files_of(program);
    Places places{{}, ".", files.front().name.stem()};
    for (const PackagedFile& file : files) {
      write_text(folder / file.name, file.text);
      if (file.is_unit) places.sources.push_back("." / file.name);
    }
    const Language& language = *language_of(files.front().name);
    build = with_places_filled(language.default_compile, places);
    run = with_places_filled(language.default_run, places);
  } else {
    fs::copy_file(program, folder / "checker");
  }
  write_script(folder / "build", fmt::format("#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 1\n{}\n", build));
  write_script(folder / "run", fmt::format(kTestlibAdapter, kMemoryVariable, kStackVariable, run));
}

void copy_submissions(const TestSet& set, const Grading& grading, const fs::path& package) {
  std::array<FileNames, kCategoryNames.size()> names;
  nlohmann::json details;
  for (const std::string_view category : kCategoryNames) make_folder(package / "submissions" / category);
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    const std::string& label = set.solutions[solution].label;
    const bool is_in_its_folder = grade.claim && grade.is_as_claimed();
    const std::string name = names.at(static_cast<std::size_t>(grade.category))
                                 .for_text(is_in_its_folder ? label.substr(label.find('/') + 1) : label);
    const fs::path folder = fs::path("submissions") / name_of(grade.category);
    if (const auto entry = copy_program(set.solutions[solution].command, package / folder, name))
      details[folder / name / ""]["entry_point"] = as_utf8(*entry);
  }
  // DOMjudge does not look for a main file, but takes the first one unless it is told.
  if (!details.empty()) write_text(package / "submissions.json", details.dump(2) + "\n");
}

/// A solution that fails in two ways is filed under the worse. Unless they are told, problemtools goes by the first
/// failure, and BAPCtools allows only one kind.
void allow_lesser_failures(const TestSet& set, const Grading& grading, const fs::path& package) {
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    const auto is_lesser = [&](const ProblemTest& test) {
      if (!test.breaks(solution)) return false;
      const Status status = test.results[solution]->status;
      return (status == Status::wrong && grade.category != Category::wrong_answer) ||
             (status == Status::timeout && grade.category != Category::time_limit_exceeded);
    };
    if (std::ranges::none_of(set.tests, is_lesser)) continue;
    write_text(package / "submissions" / "submissions.yaml",
               "time_limit_exceeded:\n  permitted: [AC, WA, TLE]\n  required: [TLE]\n"
               "run_time_error:\n  permitted: [AC, WA, TLE, RTE]\n  required: [RTE]\n");
    if (is_lesser(*set.first_to_break(solution)))
      write_text(package / "data" / "testdata.yaml", "on_reject: continue\n");
  }
}

/// problemtools takes no time limit, but multiplies the slowest accepted solution's time and rounds that up to whole
/// seconds. Aiming at half a second below the limit leaves the most room for that time to differ.
double time_multiplier_for(const Grading& grading) {
  constexpr double kSlowStartSeconds = 0.25;  // Of the JVM or PyPy, where our own solutions may have taken nothing.
  const double aim = std::ceil(grading.time_limit.value_or(1)) - 0.5;
  return std::max(1.0, aim / std::max(grading.slowest_right, kSlowStartSeconds));
}

std::string problem_yaml(const Traits& traits, bool has_checker, const Grading& grading, const Limits& limits) {
  const XXH128_hash_t id = XXH3_128bits_withSeed(traits.name.data(), traits.name.size(), traits.fingerprint);
  const std::string digits = fmt::format("{:016x}{:016x}", id.high64, id.low64);
  return fmt::format(
      "name: \"{}\"\nuuid: {}-{}-8{}-8{}-{}\n{}\nlimits:\n  time_multiplier: {:.2f}\n  memory: {}\n  output: {}\n",
      traits.name, digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3), digits.substr(17, 3),
      digits.substr(20), has_checker ? "validation: custom" : "validation: default\nvalidator_flags: case_sensitive",
      time_multiplier_for(grading), limits.memory_bytes / kMebibyte, 64);
}

}  // namespace

void check_package_folder(const fs::path& folder) {
  const std::string name = without_last_slash(folder).filename();
  if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos) {
    throw BadInput(
        fmt::format("the name of a package's folder is lower-case letters and digits, not {}", in_quotes(name)));
  }
  if (std::error_code ignored; fs::exists(folder, ignored) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw BadInput(fmt::format("{} is not an empty folder; remove it, or give another with --out", folder.string()));
  }
}

void write_package(const fs::path& folder, const TestSet& set, const Grading& grading,
                   const TestSetSettings& settings) {
  const Domain& domain = settings.domain;
  const fs::path target = without_last_slash(folder);
  make_folder(target.parent_path());
  const ScratchFolder scratch(target.parent_path());
  const fs::path draft = scratch.path() / "package";
  const Traits& traits = traits_of(domain.problem);
  const Packaging& parts = definition_of(domain.problem).packaging;

  const bool has_script = !parts.checker_script.empty() && (!traits.has_one_answer || settings.any_shortest);
  const bool has_checker = !parts.checker.empty() || has_script;
  write_text(draft / "problem.yaml", problem_yaml(traits, has_checker, grading, settings.limits));
  // DOMjudge and BAPCtools read the limit here.
  if (grading.time_limit) write_text(draft / ".timelimit", fmt::format("{:g}\n", *grading.time_limit));
  write_text(draft / "problem_statement" / "problem.en.tex", statement_of(domain));
  for (const ProblemTest& test : set.tests) {
    const std::string stem = draft / "data" / set.path_of(test);
    std::string answer = format_answer(test.instance, *test.answer);
    if (!answer.empty() && answer.back() != '\n') answer += '\n';
    write_text(stem + ".in", format_case(test.instance));
    write_text(stem + ".ans", answer);
    write_text(stem + ".desc", as_utf8(printable(test.description)) + "\n");
  }

  FileNames validators;
  write_text(draft / "input_validators" / validators.for_text("gridbench_format.py"), format_validator(domain));
  if (!parts.validator.empty()) {
    copy_program(parts.validator, draft / "input_validators", validators.for_text(parts.validator.filename()));
  }
  const fs::path checkers = draft / "output_validators";
  if (has_script) {
    write_text(checkers / "check.py", parts.checker_script);
  } else if (has_checker && parts.checker_kind == CheckerKind::testlib) {
    copy_testlib_checker(parts.checker, checkers / "checker");
  } else if (has_checker) {
    copy_program(parts.checker, checkers, FileNames().for_text(parts.checker.filename()));
  }

  copy_submissions(set, grading, draft);
  allow_lesser_failures(set, grading, draft);

  std::error_code error;
  fs::rename(draft, target, error);
  if (error) throw CannotFinish(fmt::format("{}: cannot write it: {}", folder.string(), error.message()));
}

}  // namespace gridbench
