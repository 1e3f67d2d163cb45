#include "harness/source/file_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <cstdlib>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/messages.hpp"

namespace gridbench {
namespace {

std::uint64_t hash_of_block(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

/// Copies `source` while it is being parsed, so that a bad stream is refused before it fills the disk.
Descriptor copy_to_unnamed_file(TextInput& source) {
  std::string path = std::filesystem::temp_directory_path() / "gridbench-XXXXXX";
  Descriptor copy(mkostemp(path.data(), O_CLOEXEC));
  if (copy.number() < 0) fail_to_write(path);
  unlink(path.c_str());
  source.copy_to([number = copy.number(), path](std::string_view bytes) { write_all(number, bytes, path); });
  return copy;
}

/// Stored results hold ids that are made with these numbers, so they never change.
std::int64_t number_in_ids(Problem problem) {
  constexpr std::array<Problem::Kind, 5> kNumbered{Problem::route, Problem::distance, Problem::escape, Problem::octile,
                                                   Problem::own};
  const auto* kind = std::ranges::find(kNumbered, problem.kind());
  if (kind != kNumbered.end()) return kind - kNumbered.begin();
  return static_cast<std::int64_t>(XXH3_64bits(problem.name().data(), problem.name().size()));
}

std::uint64_t hash_with_case(std::uint64_t hash, std::uint64_t grid_hash, const Instance& instance) {
  const std::span sources = instance.sources;
  if (!sources.empty()) hash = XXH3_64bits_withSeed(sources.data(), sources.size_bytes(), hash);
  const std::array<std::int64_t, 6> facts{static_cast<std::int64_t>(grid_hash),
                                          number_in_ids(instance.problem),
                                          instance.start.row,
                                          instance.start.col,
                                          instance.goal.row,
                                          instance.goal.col};
  return XXH3_64bits_withSeed(facts.data(), sizeof facts, hash);
}

}  // namespace

FileInput::FileInput(CaseFile file) : file_(std::move(file)) {
  TextInput text = file_.text();
  if (std::error_code ignored; file_.is_standard_input() || std::filesystem::is_fifo(file_.path, ignored)) {
    copy_ = copy_to_unnamed_file(text);
  } else {
    text.copy_to([this](std::string_view bytes) { block_hashes_.push_back(hash_of_block(bytes)); });
  }
  const std::unique_ptr<CaseSource> cases = file_.open(std::move(text));
  std::set<std::uint64_t> maps_met;
  std::uint64_t last_grid_hash = 0;
  double cells = 0;
  while (const auto next = cases->next()) {
    const std::uint64_t grid_hash = next->scenario ? next->scenario->map_hash : hash_of(*next->instance.grid);
    if (facts_.cases++ == 0) facts_.first_grid_hash = grid_hash;
    facts_.problem = next->instance.problem;
    facts_.hash = hash_with_case(facts_.hash, grid_hash, next->instance);
    cells += next->instance.grid->cell_count();
    if (!next->scenario) continue;
    map_hashes_.try_emplace(next->scenario->map, grid_hash);
    if (std::exchange(last_grid_hash, grid_hash) != grid_hash && !maps_met.insert(grid_hash).second) {
      facts_.mixes_maps = true;
    }
  }
  if (facts_.cases == 0) throw bad_input_at(file_.name(), 1, "this file holds no case");
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
  facts_.mean_cells = cells / facts_.cases;
}

/// Each buffer is compared before the parser sees it, so no case of a changed file gets the old file's instance id.
class FileInput::Rereading final : public CaseSource {
 public:
  explicit Rereading(const FileInput& first) : first_(first) {}

  std::optional<Case> next() override {
    std::optional<Case> read;
    try {
      if (!cases_) cases_ = open();
      read = cases_->next();
    } catch (const BadInput&) {
      fail(first_.file_.is_scenario() ? "this file or one of its maps" : "this file");
    }
    if (!read) fail("this file");
    if (read->scenario) {
      const auto known = first_.map_hashes_.find(read->scenario->map);
      if (known == first_.map_hashes_.end() || known->second != read->scenario->map_hash) {
        fail("its map " + read->scenario->map);
      }
    }
    return read;
  }

 private:
  std::unique_ptr<CaseSource> open() {
    const CaseFile& file = first_.file_;
    if (first_.copy_.number() >= 0) return file.open(TextInput::of_file(path_in_proc(first_.copy_), file.name()));
    TextInput text = file.text();
    text.copy_to([this](std::string_view bytes) {
      const std::vector<std::uint64_t>& hashes = first_.block_hashes_;
      if (blocks_ == hashes.size() || hashes[blocks_] != hash_of_block(bytes)) fail("this file");
      ++blocks_;
    });
    return file.open(std::move(text));
  }

  [[noreturn]] void fail(const std::string& what) const {
    throw BadInput(
        fmt::format("{}: {} has changed since the run began; to finish the run, put the old one back and add --resume",
                    first_.file_.name(), what));
  }

  const FileInput& first_;
  std::unique_ptr<CaseSource> cases_;
  std::size_t blocks_ = 0;
};

std::unique_ptr<CaseSource> FileInput::read_again() const { return std::make_unique<Rereading>(*this); }

}  // namespace gridbench
