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
#include "problems/cases/case_file.hpp"

namespace gridbench {

/// `instances` must outlive it.
std::unique_ptr<CaseSource> cases_in(std::span<const Instance> instances);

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
  /// There is at least one, and they outlive this object.
  explicit CaseInput(std::span<const Instance> instances);

  /// Has no path for instances in memory.
  const CaseFile& file() const { return file_; }
  /// Whether another command can read the same cases from that path.
  bool is_lasting_file() const { return instances_.empty() && copy_.number() < 0; }
  const Facts& facts() const { return facts_; }

  /// Gives exactly the cases of the first reading, or else throws BadInput before the first one that may differ.
  /// This object must outlive it.
  std::unique_ptr<CaseSource> read_again() const;

 private:
  class Rereading;

  void gather_facts(CaseSource& cases);

  std::span<const Instance> instances_;
  CaseFile file_;
  Facts facts_;
  Descriptor copy_;                          ///< Of a pipe, which cannot be read twice.
  std::vector<std::uint64_t> block_hashes_;  ///< Of each buffer of bytes that was read.
  std::map<std::string, std::uint64_t> map_hashes_;
};

}  // namespace gridbench
