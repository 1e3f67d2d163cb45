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
#include "harness/external/fingerprint.hpp"
#include "harness/external/languages.hpp"
#include "harness/testset/test_set.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormatValidator =
#include "testset/validate_format.py.inc"
    ;

/// Turns a testlib checker's arguments and exit codes into those of the format.
constexpr std::string_view kTestlibAdapter = R"sh(#!/bin/sh
input=$(realpath "$1") answer=$(realpath "$2") feedback=$(realpath "$3")
cat >"$feedback/output"
cd "$(dirname "$0")" || exit 1
({} "$input" "$feedback/output" "$answer") 2>"$feedback/judgemessage.txt"
case $? in 0) exit 42 ;; 1 | 2) exit 43 ;; *) exit 1 ;; esac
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

std::vector<fs::path> files_of_program(const fs::path& source) {
  const Language* language = language_of(source);
  return language != nullptr ? files_of_source(source, language->command(Step::compile)) : std::vector{source};
}

/// Byte for byte. What a program includes from outside its folder goes beside it.
void copy_program_files(const fs::path& source, const fs::path& folder) {
  constexpr std::size_t kMostBytes = 64 * kMebibyte;
  for (const fs::path& file : files_of_program(source)) {
    const fs::path relative = fs::relative(file, fs::absolute(source).parent_path());
    const fs::path target = folder / (relative.native().starts_with("..") ? file.filename() : relative);
    write_text(target, read_bytes(file, kMostBytes));
  }
}

/// As one file if it is one, and else as a folder. `name` holds only what the format allows.
void copy_program(const fs::path& source, const fs::path& folder, const std::string& name) {
  if (language_of(source) == nullptr) {
    make_folder(folder / name);
    fs::copy_file(source, folder / name / "run");
    write_script(folder / name / "build", "#!/bin/sh\n");
  } else if (files_of_program(source).size() > 1 ||
             (language_of(source)->name == "java" && name != source.filename())) {
    copy_program_files(source, folder / name);
  } else {
    write_text(folder / name, read_bytes(source, 64 * kMebibyte));
  }
}

void copy_testlib_checker(const fs::path& source, const fs::path& folder) {
  const Language* language = language_of(source);
  const auto command = [&](Step step) {
    if (language == nullptr) return std::string(step == Step::run ? "./checker" : "");
    return fmt::format(fmt::runtime(std::string(step == Step::run ? language->default_run : language->default_compile)),
                       fmt::arg("source", shell_command({"./" + source.filename().string()})),
                       fmt::arg("program", "./checker"), fmt::arg("folder", "."),
                       fmt::arg("class", shell_command({source.stem().string()})), fmt::arg("memory", 2048),
                       fmt::arg("stack", 7000));
  };
  make_folder(folder);
  language != nullptr ? copy_program_files(source, folder)
                      : static_cast<void>(fs::copy_file(source, folder / "checker"));
  write_script(folder / "build",
               fmt::format("#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 1\n{}\n", command(Step::compile)));
  write_script(folder / "run", fmt::format(kTestlibAdapter, command(Step::run)));
}

std::string format_validator(const InputFormat& input, const Domain& domain) {
  const auto lines_of = [](const std::vector<LinePattern>& patterns) {
    nlohmann::json lines = nlohmann::json::array();
    for (const LinePattern& pattern : patterns) {
      nlohmann::json& pieces = lines.emplace_back(nlohmann::json::array());
      for (const auto& [text, field] : pattern.pieces) {
        pieces.push_back(
            nlohmann::json::array({text, field ? kCaseFieldNames.at(static_cast<std::size_t>(*field)) : ""}));
      }
    }
    return lines;
  };
  const nlohmann::json format{{"before", lines_of(input.before)},
                              {"after", lines_of(input.after)},
                              {"free", input.free},
                              {"wall", input.wall},
                              {"start", input.start},
                              {"goal", input.goal},
                              {"costs", input.has_costs},
                              {"separator", input.separator},
                              {"origin", input.origin},
                              {"square", traits_of(domain.problem).square},
                              {"border", traits_of(domain.problem).ring > 0},
                              {"min_size", domain.smallest_side()},
                              {"max_size", domain.largest_side}};
  // A JSON string is a Python string too.
  constexpr std::string_view kPlace = R"("{}")";
  std::string script(kFormatValidator);
  return script.replace(script.find(kPlace), kPlace.size(), nlohmann::json(format.dump()).dump());
}

/// The format has no time limit of its own: it takes a multiple of the slowest accepted solution's time.
std::string problem_yaml(const Traits& traits, bool has_checker, const Grading& grading, const Limits& limits) {
  const XXH128_hash_t id = XXH3_128bits_withSeed(traits.name.data(), traits.name.size(), traits.fingerprint);
  const std::string digits = fmt::format("{:016x}{:016x}", id.high64, id.low64);
  constexpr double kUsualMultiplier = 5;
  const double room = grading.time_limit.value_or(0) / std::max(grading.slowest_right, 1e-3);
  return fmt::format(
      "name: \"{}\"\nuuid: {}-{}-8{}-8{}-{}\n{}\nlimits:\n  time_multiplier: {:.0f}\n  memory: {}\n  output: {}\n",
      traits.name, digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3), digits.substr(17, 3),
      digits.substr(20), has_checker ? "validation: custom" : "validation: default\nvalidator_flags: case_sensitive",
      std::clamp(std::round(room), 1.0, kUsualMultiplier), limits.memory_bytes / kMebibyte, 64);
}

/// The format asks for a statement. This one says what is known, for the setter to go on from.
std::string statement(const Traits& traits, const Domain& domain) {
  std::string title = traits.name;
  std::ranges::replace(title, '_', ' ');
  return fmt::format("\\problemname{{{}}}\n\n\\section*{{Input}}\nOne grid, whose sides have from {} to {} cells.\n",
                     title, domain.smallest_side(), domain.largest_side);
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

void write_package(const fs::path& folder, const TestSet& set, const Grading& grading, const Domain& domain,
                   const Limits& limits) {
  const fs::path target = without_last_slash(folder);
  make_folder(target.parent_path());
  const ScratchFolder scratch(target.parent_path());
  const fs::path draft = scratch.path() / "package";
  const Traits& traits = traits_of(domain.problem);
  const Packaging& parts = definition_of(domain.problem).packaging;

  const bool has_checker = !parts.checker.empty() || !parts.checker_script.empty();
  write_text(draft / "problem.yaml", problem_yaml(traits, has_checker, grading, limits));
  write_text(draft / "problem_statement" / "problem.en.tex", statement(traits, domain));
  for (const ProblemTest& test : set.tests) {
    const std::string stem = draft / "data" / set.path_of(test);
    std::string answer = format_answer(test.instance, *test.answer);
    if (!answer.empty() && answer.back() != '\n') answer += '\n';
    write_text(stem + ".in", format_case(test.instance));
    write_text(stem + ".ans", answer);
    write_text(stem + ".desc", as_utf8(printable(test.description)) + "\n");
  }

  FileNames validators;
  write_text(draft / "input_validators" / validators.for_text("gridbench_format.py"),
             format_validator(input_format_of(domain.problem), domain));
  if (!parts.validator.empty()) {
    copy_program(parts.validator, draft / "input_validators", validators.for_text(parts.validator.filename()));
  }
  const fs::path checkers = draft / "output_validators";
  if (!parts.checker_script.empty()) {
    write_text(checkers / "check.py", parts.checker_script);
  } else if (has_checker && parts.checker_kind == CheckerKind::testlib) {
    copy_testlib_checker(parts.checker, checkers / "checker");
  } else if (has_checker) {
    copy_program(parts.checker, checkers, FileNames().for_text(parts.checker.filename()));
  }

  std::array<FileNames, kCategoryNames.size()> names;
  for (const std::string_view category : kCategoryNames) make_folder(draft / "submissions" / category);
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    const std::string& label = set.solutions[solution].label;
    const bool is_in_its_folder = grade.claimed == grade.category;
    const std::string name = names.at(static_cast<std::size_t>(grade.category))
                                 .for_text(is_in_its_folder ? label.substr(label.find('/') + 1) : label);
    copy_program(set.solutions[solution].command, draft / "submissions" / name_of(grade.category), name);
  }

  std::error_code error;
  fs::rename(draft, target, error);
  if (error) throw CannotFinish(fmt::format("{}: cannot write it: {}", folder.string(), error.message()));
}

}  // namespace gridbench
