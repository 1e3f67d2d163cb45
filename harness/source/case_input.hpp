// Cases as an input of a run: a file, or instances in memory. They are read once for the plan, and again as they are
// needed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "gridbench/library.hpp"
#include "problems/cases/case_file.hpp"

namespace gridbench {

/// As a RunRequest has them. They must outlive whatever reads them.
struct HeldCases {
  std::span<const Instance> instances = {};
  std::span<const Origin> origins = {};
};

std::unique_ptr<CaseSource> cases_in(HeldCases held);

class CaseInput {
 public:
  /// What the first reading found.
  struct Facts {
    Problem problem{};
    /// Of the cases, so the same for any path and any layout of the text.
    std::uint64_t hash = 0;
    std::uint64_t first_grid_hash = 0;
    std::int64_t cases = 0;
    double mean_cells = 0;
    /// Whether a scenario comes back to a map after queries on another.
    bool mixes_maps = false;
  };

  /// Reads it through. Throws BadInput.
  explicit CaseInput(CaseFile file);
  /// There is at least one.
  explicit CaseInput(HeldCases held);

  /// Has no path for instances in memory.
  const CaseFile& file() const { return file_; }
  /// Whether another command can read the same cases from that path.
  bool is_lasting_file() const { return held_.instances.empty() && copy_.number() < 0; }
  const Facts& facts() const { return facts_; }

  /// Gives exactly the cases of the first reading, or else throws BadInput before the first one that may differ.
  /// This object must outlive it.
  std::unique_ptr<CaseSource> read_again() const;

 private:
  class Rereading;

  void gather_facts(CaseSource& cases);

  HeldCases held_;
  CaseFile file_;
  Facts facts_;
  Descriptor copy_;                          ///< Of a pipe, which cannot be read twice.
  std::vector<std::uint64_t> block_hashes_;  ///< Of each buffer of bytes that was read.
  std::map<std::string, std::uint64_t> map_hashes_;
};

}  // namespace gridbench
