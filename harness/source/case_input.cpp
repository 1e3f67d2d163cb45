#include "harness/source/case_input.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "problems/arrays/dataset_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

std::uint64_t hash_of_block(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

/// Copies `source` while it is being parsed, so that a bad stream is refused before it fills the disk.
Descriptor copy_to_unnamed_file(TextInput& source) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  Descriptor copy = unnamed_file_in(folder);
  source.copy_to([number = copy.number(), folder](std::string_view bytes) { write_all(number, bytes, folder); });
  return copy;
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
  return with_parameters_and_cases(XXH3_64bits_withSeed(facts.data(), sizeof facts, hash), instance);
}

class CasesInMemory final : public CaseSource {
 public:
  explicit CasesInMemory(HeldCases held) : held_(held) {}

  std::optional<Case> next() override {
    if (given_ == held_.instances.size()) return std::nullopt;
    Case next{held_.instances[given_]};
    if (!held_.origins.empty() && !held_.origins[given_].family.empty())
      next.label = label_of_generated(next.instance, held_.origins[given_]);
    ++given_;
    return next;
  }

 private:
  HeldCases held_;
  std::size_t given_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> cases_in(HeldCases held) { return std::make_unique<CasesInMemory>(held); }

CaseInput::CaseInput(CaseFile file) : file_(std::move(file)) {
  TextInput text = file_.text();
  if (std::error_code ignored; file_.is_standard_input() || std::filesystem::is_fifo(file_.path, ignored)) {
    copy_ = copy_to_unnamed_file(text);
  } else {
    text.copy_to([this](std::string_view bytes) { block_hashes_.push_back(hash_of_block(bytes)); });
  }
  gather_facts(*file_.open(std::move(text)));
}

CaseInput::CaseInput(HeldCases held) : held_(held) { gather_facts(*read_again()); }

void CaseInput::gather_facts(CaseSource& cases) {
  std::shared_ptr<const Grid> last_grid;
  std::uint64_t grid_hash = 0;
  std::set<std::uint64_t> maps_met;
  std::uint64_t last_grid_hash = 0;
  double cells = 0;
  while (const auto next = cases.next()) {
    if (interrupted()) throw Interrupted();
    if (std::exchange(last_grid, next->instance.grid) != next->instance.grid)
      grid_hash = next->scenario ? next->scenario->map_hash : hash_of(*last_grid);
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
  if (const auto warning = cases.warning()) tell_user("warning: " + *warning);
  facts_.mean_cells = cells / facts_.cases;
}

/// Each buffer is compared before the parser sees it, so no case of a changed file gets the old file's instance id.
class CaseInput::Rereading final : public CaseSource {
 public:
  explicit Rereading(const CaseInput& first) : first_(first) {}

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

  const CaseInput& first_;
  std::unique_ptr<CaseSource> cases_;
  std::size_t blocks_ = 0;
};

std::unique_ptr<CaseSource> CaseInput::read_again() const {
  return held_.instances.empty() ? std::make_unique<Rereading>(*this) : cases_in(held_);
}

}  // namespace gridbench
