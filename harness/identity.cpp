#include "harness/identity.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <xxhash.h>

#include <array>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "base/cpus.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "base/utf8.hpp"
#include "harness/process/program.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

std::uint64_t hash_of_this_program() {
  TextInput program = TextInput::of_file(own_program());
  std::uint64_t hash = 0;
  for (; program.peek() != TextInput::kEnd; program.skip(program.buffered().size())) {
    hash = XXH3_64bits_withSeed(program.buffered().data(), program.buffered().size(), hash);
  }
  return hash;
}

std::string first_cpu_field(std::string_view name) {
  std::ifstream cpus("/proc/cpuinfo");
  for (std::string line; std::getline(cpus, line);) {
    const std::string_view text = line;
    const std::size_t colon = text.find(':');
    if (colon != std::string::npos && trimmed(text.substr(0, colon)) == name)
      return std::string(trimmed(text.substr(colon + 1)));
  }
  return {};
}

/// With the model's numbers, since virtual machines give many CPUs one name, and Arm gives none.
std::string cpu_name() {
  if (const std::string part = first_cpu_field("CPU part"); !part.empty()) {
    return fmt::format("Arm implementer {}, part {}", first_cpu_field("CPU implementer"), part);
  }
  return fmt::format("{} (family {}, model {})", first_cpu_field("model name"), first_cpu_field("cpu family"),
                     first_cpu_field("model"));
}

bool is_inside_repository() {
  std::error_code ignored;
  std::filesystem::path folder = std::filesystem::current_path(ignored);
  while (folder.has_relative_path() && !std::filesystem::exists(folder / ".git", ignored))
    folder = folder.parent_path();
  return std::filesystem::exists(folder / ".git", ignored);
}

}  // namespace

std::string_view program_version() { return GRIDBENCH_VERSION; }

BuildRecord this_build() {
  return {GRIDBENCH_VERSION, GRIDBENCH_BUILD_TYPE, GRIDBENCH_COMPILER, fmt::format("{:016x}", hash_of_this_program())};
}

HostRecord this_host() {
  utsname names{};
  uname(&names);
  return {.name = as_utf8(names.nodename),
          .cpu = cpu_name(),
          .cpus = usable_cpus(),
          .system = fmt::format("{} {}", names.sysname, names.machine),
          .vector_target = current_vector_target()};
}

std::string this_git_commit() {
  if (!is_inside_repository()) return "";
  // Untracked files do not count, since results are among them.
  const ProgramRun status =
      run_program("git --no-optional-locks -c core.fsmonitor=false status --porcelain=v2 --branch --untracked-files=no",
                  "", {.timeout = std::chrono::seconds(30)}, kMebibyte);
  constexpr std::string_view kHeading = "# branch.oid ";
  std::string commit;
  bool has_changes = false;
  for (const std::string_view line : split(status.output, "\n")) {
    if (line.starts_with(kHeading) && !line.ends_with("(initial)")) commit = line.substr(kHeading.size());
    has_changes = has_changes || (!line.empty() && !line.starts_with('#'));
  }
  return has_changes && !commit.empty() ? commit + "-dirty" : commit;
}

std::string utc_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&now, &parts))};
}

}  // namespace gridbench
