#include "base/outputs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <mutex>
#include <set>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

struct NotedInputs {
  std::mutex mutex;
  std::set<std::string> paths;
};

NotedInputs& noted_inputs() {
  static NotedInputs inputs;
  return inputs;
}

/// By any name: through a link, or as standard input.
void refuse_to_replace_input(const fs::path& path) {
  std::error_code ignored;
  if (path == "-" || !fs::is_regular_file(path, ignored)) return;
  const std::scoped_lock lock(noted_inputs().mutex);
  const auto is_it = [&](const std::string& input) { return fs::equivalent(input, path, ignored); };
  if (std::ranges::any_of(noted_inputs().paths, is_it))
    throw BadInput(fmt::format("{}: this would replace the input; choose another name", path.string()));
}

bool name_is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool file_holds(const fs::path& path, std::string_view contents) {
  if (std::error_code ignored; fs::file_size(path, ignored) != contents.size()) return false;
  std::ifstream file(path, std::ios::binary);
  return std::equal(contents.begin(), contents.end(), std::istreambuf_iterator<char>(file), {});
}

}  // namespace

void note_input(const fs::path& path) {
  const std::scoped_lock lock(noted_inputs().mutex);
  // Such a path names a descriptor, which may stand for another file later.
  if (!path.native().starts_with("/proc/")) noted_inputs().paths.insert(path);
}

Output::Output(const fs::path& path) : path_(path), file_(path) { refuse_to_replace_input(path_); }

bool Output::lacks(const fs::path& path, std::string_view contents) const {
  if (!name_is_taken(path)) return true;
  if (file_holds(path, contents)) return false;
  refuse_to_replace_input(path);
  throw BadInput(
      fmt::format("{}: this file would be replaced by one that goes with {}; remove it, or choose another name",
                  path.string(), path_.string()));
}

void Output::add_beside(const std::string& name, std::string_view contents) {
  const fs::path path = path_.parent_path() / name;
  if (!lacks(path, contents)) return;
  if (waiting_.number() < 0) waiting_ = unnamed_file_in(path_.parent_path());
  write_all(waiting_.number(), contents, path);
  paths_and_sizes_.emplace_back(path, contents.size());
}

void Output::commit() {
  refuse_to_replace_input(path_);  // Some inputs are read late, as a scenario's maps are.
  std::vector<fs::path> written;
  try {
    off_t offset = 0;
    for (const auto& [path, size] : paths_and_sizes_) {
      if (interrupted()) throw Interrupted();
      std::string contents(size, '\0');
      if (!std::cmp_equal(pread(waiting_.number(), contents.data(), size, offset), size)) fail_to_write(path);
      offset += static_cast<off_t>(size);
      if (!lacks(path, contents)) continue;
      replace_file(path, contents);
      written.push_back(path);
    }
    file_.commit();
  } catch (const std::exception&) {
    for (const fs::path& path : written) unlink(path.c_str());
    throw;
  }
}

void refuse_other_format(const fs::path& path) {
  constexpr std::string_view kEndings =
      ".npy .npz .pkl .pickle .pt .pth .safetensors .h5 .hdf5 .mat .parquet .arrow .feather .db .sqlite "
      ".csv .tsv .xls .xlsx .ods .json .jsonl .xml .yaml .yml .toml .html .htm .pdf .docx "
      ".png .jpg .jpeg .gif .bmp .pbm .pgm .ppm .tif .tiff .webp .svg .zip .gz .tgz .bz2 .xz .zst .tar .7z .map .scen";
  const std::string ending = path.extension();
  if (std::ranges::any_of(split(kEndings, " "), [&](auto other) { return same_ignoring_case(other, ending); })) {
    throw BadInput(fmt::format("{}: this would be plain text, and no {} file; choose an ending such as .txt",
                               path.string(), ending));
  }
}

fs::path write_under_free_name(const fs::path& stem, const std::vector<FileOfSet>& files) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem.string() : fmt::format("{}-{}", stem.string(), number);
    const auto is_absent = [&](const FileOfSet& file) { return !name_is_taken(name + file.ending); };
    const auto is_there = [&](const FileOfSet& file) {
      return file.contents ? file_holds(name + file.ending, *file.contents) : is_absent(file);
    };
    if (std::ranges::all_of(files, is_there)) return name;
    if (!std::ranges::all_of(files, is_absent)) continue;
    for (const FileOfSet& file : files) {
      if (file.contents) replace_file(name + file.ending, *file.contents);
    }
    return name;
  }
}

Descriptor unnamed_file_in(const fs::path& folder) {
  std::string path = folder / ".gridbench-XXXXXX";
  Descriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (file.number() < 0) fail_to_write(folder.empty() ? "." : folder);
  unlink(path.c_str());
  return file;
}

const std::string& FileNames::for_text(const std::string& text) {
  if (const auto known = names_.find(text); known != names_.end()) return known->second;
  const auto is_plain = [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) != 0; };
  std::string plain = text;
  std::ranges::replace_if(
      plain, [&](char byte) { return !is_plain(byte) && byte != '.' && byte != '-'; }, '_');
  if (plain.empty() || !is_plain(plain.front())) plain.insert(0, 1, 'x');

  // The number goes in front, so that the ending stays.
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? plain : std::to_string(number) + '-' + plain;
    std::string lower = name;
    for (char& letter : lower) letter = static_cast<char>(std::tolower(letter));
    if (taken_in_lower_case_.insert(lower).second) return names_[text] = name;
  }
}

}  // namespace gridbench
