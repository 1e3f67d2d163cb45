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

void forget_inputs() {
  const std::scoped_lock lock(noted_inputs().mutex);
  noted_inputs().paths.clear();
}

Output::Output(const fs::path& path) : path_(path), file_(path) { refuse_to_replace_input(path_); }

void Output::Waiting::read(const std::function<void(std::string_view)>& take) const {
  constexpr std::int64_t kBytesAtOnce = 1 << 20;
  for (std::int64_t done = 0; done < size; done += kBytesAtOnce) {
    if (interrupted()) throw Interrupted();
    std::string piece(std::min(size - done, kBytesAtOnce), '\0');
    read_back(*holder, offset + done, piece);
    take(piece);
  }
}

bool Output::lacks(const Waiting& file) const {
  if (!name_is_taken(file.path)) return true;
  std::error_code ignored;
  bool is_same = std::cmp_equal(fs::file_size(file.path, ignored), file.size);
  if (is_same) {
    std::ifstream there(file.path, std::ios::binary);
    file.read([&](std::string_view piece) {
      std::string theirs(piece.size(), '\0');
      is_same = is_same && there.read(theirs.data(), std::ssize(theirs)) && theirs == piece;
    });
  }
  if (is_same) return false;
  refuse_to_replace_input(file.path);
  throw BadInput(
      fmt::format("{}: this file would be replaced by one that goes with {}; remove it, or choose another name",
                  file.path.string(), path_.string()));
}

void Output::add_beside(const std::string& name, std::string_view contents) {
  if (added_.number() < 0) added_ = unnamed_file_in(path_.parent_path());
  const Waiting file{path_.parent_path() / name, &added_, added_bytes_, std::ssize(contents)};
  write_all(added_.number(), contents, file.path);
  added_bytes_ += file.size;
  if (lacks(file)) waiting_.push_back(file);
}

void Output::append_beside(const std::string& name, std::string_view bytes) {
  if (appended_.number() < 0) {
    appended_ = unnamed_file_in(path_.parent_path());
    place_of_appended_ = waiting_.size();
    waiting_.push_back({path_.parent_path() / name, &appended_, 0, 0});
  }
  Waiting& file = waiting_[place_of_appended_];
  write_all(appended_.number(), bytes, file.path);
  file.size += std::ssize(bytes);
}

void Output::commit() {
  refuse_to_replace_input(path_);  // Some inputs are read late, as a scenario's maps are.
  std::vector<fs::path> written;
  try {
    for (const Waiting& file : waiting_) {
      if (!lacks(file)) continue;
      AtomicFile copy(file.path);
      file.read([&](std::string_view piece) { copy.write(piece); });
      copy.commit();
      written.push_back(file.path);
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
