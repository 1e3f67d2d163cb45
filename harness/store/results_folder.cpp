#include "harness/store/results_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/store/csv.hpp"
#include "harness/store/manifest.hpp"
#include "harness/store/saved_case.hpp"

namespace gridbench {

namespace fs = std::filesystem;

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {
  make_folder(path_);
  // The kernel drops this lock with the process, however that ends. Some cluster file systems offer none.
  lock_ = open_for_writing(path_ / ".lock", O_WRONLY);
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw BadInput(fmt::format("{}: another run is using this folder", path_.string()));
  }
  for (const fs::path& folder : {path_, path_ / kFailuresFolder, path_ / kSlowestFolder}) remove_drafts(folder);
}

bool ResultsFolder::holds_results() const {
  const auto is_there = [&](std::string_view name) { return fs::exists(fs::symlink_status(path_ / name)); };
  const bool has_reports =
      std::ranges::any_of(std::array{kSummaryFile, kMarkdownFile, kLatexFile, kVerdictsFile, kPageFile}, is_there);
  std::ifstream rows(path_ / kRunsFile);
  if (!rows && (has_reports || is_there(kRunsFile))) return true;
  try {
    read_manifest(path_);
  } catch (const BadInput&) {
    // No run began here, so files of these names are somebody else's.
    return has_reports || is_there(kManifestFile) || rows.peek() != EOF;
  }
  while (rows && rows.peek() != '\r' && rows.peek() != '\n') rows.ignore();
  return (rows >> std::ws).peek() != EOF;
}

void ResultsFolder::open_rows(const std::function<void(const InstanceRecord&)>& visit,
                              const std::vector<std::string>& counters, const std::vector<VariedRecord>& varied) {
  const fs::path file = path_ / kRunsFile;
  rows_ = open_for_writing(file, O_WRONLY | O_APPEND);
  const auto visit_unless_interrupted = [&](const InstanceRecord& record) {
    if (interrupted()) throw Interrupted();
    visit(record);
  };
  const std::uint64_t whole_bytes = read_runs(file, visit_unless_interrupted, UnendedRow::drop);
  RunsHeader found = read_runs_header(file);
  if (!found.is_ours) {
    throw bad_input_at(file.string(), 1, "these columns are not the ones that gridbench wrote, so it cannot add rows");
  }
  if (!holds_results()) found.counters.clear();
  found.counters.insert(found.counters.end(), counters.begin(), counters.end());
  writer_ = RunsWriter(found.counters, varied);
  const std::string header = writer_.header();

  TextInput text = TextInput::of_file(file);
  if (whole_bytes == 0 || (!text.is_decoded() && text.rest_of_line() == trimmed(header, kCsvLineEnd))) {
    if (ftruncate(rows_.number(), static_cast<off_t>(whole_bytes)) != 0) fail_to_write(file);
    if (whole_bytes == 0) append(header);
    return;
  }
  AtomicFile widened(file);
  widened.write(header);
  copy_rows(file, writer_, widened, {}, UnendedRow::drop);
  widened.commit();
  rows_ = open_for_writing(file, O_WRONLY | O_APPEND);
}

void ResultsFolder::append(std::string_view rows) {
  constexpr std::chrono::seconds kLongestUnsynced(5);
  {
    const std::scoped_lock lock(mutex_);
    if (write_failure_) std::rethrow_exception(write_failure_);
    try {
      write_all(rows_.number(), rows, path_ / kRunsFile);
    } catch (const CannotFinish&) {
      write_failure_ = std::current_exception();
      throw;
    }
    const auto now = std::chrono::steady_clock::now();
    if (now - last_sync_ < kLongestUnsynced) return;
    last_sync_ = now;
  }
  sync();
}

bool takes_long_to_report(const fs::path& folder) {
  // A report takes about 40 ms for each megabyte of rows.
  constexpr std::uintmax_t kQuickBytes = 4 << 20;
  std::error_code missing;
  return fs::file_size(folder / kRunsFile, missing) > kQuickBytes && !missing;
}

void ResultsFolder::sync() {
  if (fdatasync(rows_.number()) != 0) fail_to_write(path_ / kRunsFile);
}

void copy_rows(const fs::path& source, const RunsWriter& writer, AtomicFile& target,
               const std::function<void(const InstanceRecord&)>& visit, UnendedRow unended) {
  constexpr std::size_t kBytesPerWrite = 1 << 20;
  std::string rows;
  const auto copy = [&](const InstanceRecord& record) {
    if (interrupted()) throw Interrupted();
    if (visit) visit(record);
    writer.append_rows(record, rows);
    if (rows.size() >= kBytesPerWrite) target.write(std::exchange(rows, {}));
  };
  read_runs(source, copy, unended);
  target.write(rows);
}

fs::path new_results_folder(const std::string& name) {
  make_folder(kDefaultResultsRoot);
  for (int number = 1;; ++number) {
    fs::path path = fs::path(kDefaultResultsRoot) / (number == 1 ? name : fmt::format("{}-{}", name, number));
    if (mkdir(path.c_str(), 0777) == 0) return path;
    if (errno != EEXIST) fail_to_write(path);
  }
}

}  // namespace gridbench
