#include "harness/measure/programs/gppc_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/external/ending.hpp"
#include "harness/external/plain_text.hpp"
#include "harness/external/running_program.hpp"
#include "harness/external/shell_words.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/programs/grid_program.hpp"
#include "problems/gppc_format.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kGppcMap = "grid.map";
constexpr std::string_view kGppcScenario = "grid.map.scen";
constexpr std::string_view kGppcIndex = "index_data";
constexpr std::string_view kGppcTimes = "result.csv";
/// Kits before 1.2.0, and so the entries of the competition's archive, always send their two streams here.
constexpr std::string_view kGppcOutput = "run.stdout";
constexpr std::string_view kGppcErrors = "run.stderr";

void write_scratch_file(const fs::path& path, std::string_view text) {
  write_all(open_for_writing(path, O_WRONLY | O_TRUNC).number(), text, path);
}

std::uintmax_t size_or_zero(const fs::path& file) {
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

/// Its last `most` bytes, or nothing if it is missing.
std::string end_of_file(const fs::path& path, std::size_t most) {
  const std::uintmax_t size = size_or_zero(path);
  std::string text(std::min<std::uintmax_t>(size, most), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(size - text.size()))
      .read(text.data(), std::ssize(text));
  return text;
}

void add_redirected_streams(const fs::path& folder, std::size_t most_output, ProgramRun& run) {
  run.output = plain_text(run.output + end_of_file(folder / kGppcOutput, most_output));
  run.error_tail += end_of_file(folder / kGppcErrors, kKeptErrorBytes);
  note_complaints(run.error_tail, run.complaints);
}

/// The last line of an entry that was cut short may lack digits, so it counts only with its line end.
std::vector<std::optional<std::int64_t>> read_times(const fs::path& file, std::size_t queries, bool ended_well) {
  std::vector<std::optional<std::int64_t>> times(queries);
  std::string text = plain_text(end_of_file(file, kMostOutputBytes));
  if (!ended_well) text.erase(text.rfind('\n') + 1);
  const std::vector<std::string_view> lines = split(text, "\n");
  if (lines.empty()) return times;

  const std::vector<std::string_view> names = split(lines.front(), ", ");
  const auto field = [&](std::string_view line, std::string_view name) {
    for (auto column = names.begin(); column != names.end() && *column != name; ++column)
      line = split_at_first(line, ',').second;
    return trimmed(split_at_first(line, ',').first);
  };
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const auto query = parse_number<std::size_t>(field(line, "experiment_id"));
    const auto time = parse_number<double>(field(line, "time_cost"));
    if (query && *query < queries && time >= 0 && time < 1e18) times[*query] = static_cast<std::int64_t>(*time);
  }
  return times;
}

}  // namespace

GppcFolder::GppcFolder(const std::string& command, const Grid& grid)
    : grid_(grid), command_(fmt::format("cd {} && {}", shell_command({folder_.path()}), for_any_folder(command))) {
  make_folder(folder_.path() / kGppcIndex);
  write_scratch_file(folder_.path() / kGppcMap, format_map(grid));
}

ProgramRun GppcFolder::build_index(const Limits& limits) const {
  ProgramRun run = run_program(fmt::format("{} -pre {}", command_, kGppcMap), "", limits, kMostOutputBytes);
  add_redirected_streams(folder_.path(), kMebibyte, run);
  return run;
}

std::int64_t GppcFolder::index_bytes() const {
  std::uintmax_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(folder_.path() / kGppcIndex, gone), end; file != end; file.increment(gone))
    bytes += size_or_zero(file->path());
  return static_cast<std::int64_t>(bytes);
}

GppcPass GppcFolder::check(std::span<const std::pair<Cell, Cell>> queries, const Limits& limits,
                           std::chrono::nanoseconds load_time) const {
  const fs::path times = folder_.path() / kGppcTimes;
  std::error_code missing;
  for (const std::string_view name : {kGppcTimes, kGppcOutput, kGppcErrors}) fs::remove(folder_.path() / name, missing);
  write_scratch_file(folder_.path() / kGppcScenario, gppc_scenario(grid_, kGppcMap, queries));

  constexpr std::size_t kBytesForPoint = 12;
  const std::size_t most_output = kMostOutputBytes + kBytesForPoint * static_cast<std::size_t>(grid_.cell_count());
  const auto has_flooded = [&] {
    return size_or_zero(folder_.path() / kGppcOutput) + size_or_zero(folder_.path() / kGppcErrors) > most_output;
  };
  RunningProgram entry(fmt::format("{} -check {} {}", command_, kGppcMap, kGppcScenario), "", limits_of_process(limits),
                       most_output);
  // Its output is buffered, but the kit flushes result.csv after each query. An entry that does not may be ended too
  // early, and is then given fewer queries at a time.
  const std::int64_t loaded_ns = now_ns() + load_time.count();
  std::int64_t progress_ns = 0;
  std::uintmax_t size = 0;
  for (std::size_t steps = 0; entry.listen() && !has_flooded();) {
    if (const std::uintmax_t grown = size_or_zero(times); grown > size && steps++ <= queries.size()) {
      size = grown;
      progress_ns = now_ns();
    }
    if (limits.timeout && now_ns() - std::max(progress_ns, loaded_ns) > limits.timeout->count()) break;
  }
  GppcPass pass{entry.finish(), {}};
  if (has_flooded()) {
    pass.run.output_was_cut = true;
  } else {
    add_redirected_streams(folder_.path(), most_output, pass.run);
  }
  const bool ended_well = !bad_ending_of(pass.run, limits);
  pass.times_ns = read_times(times, queries.size(), ended_well);
  return pass;
}

}  // namespace gridbench
