// A dataset as a .npz: its cases, what generated them, and its answers. docs/datasets.md has the keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridbench/library.hpp"
#include "problems/arrays/npz.hpp"
#include "problems/cases/case_reader.hpp"
#include "problems/rules.hpp"

namespace gridbench {

// These throw BadInput with the file's name and the cause.

/// Without `problem`, the file must name it. The other arguments are those of a NumpyFile.
std::unique_ptr<CaseSource> read_npz_cases(TextInput input, const std::filesystem::path& path,
                                           std::optional<Problem> problem, bool reads_through);
/// One for each instance, of which there is at least one. Any cases in the file are not looked at.
std::vector<ReadAnswer> read_npz_answers(const std::filesystem::path& path, std::span<const Instance> instances);
/// All of it.
Dataset read_npz_dataset(const std::filesystem::path& path, std::optional<Problem> problem);

CaseLabel label_of_generated(const Instance& instance, const Origin& origin);

/// Appends the case. The dataset has seeds and a family as long as all its cases are unedited, and of one recipe.
void add_case(const Case& added, Dataset& dataset);

/// The file appears on commit(), whole.
class DatasetWriter {
 public:
  /// Throws BadInput for a problem whose cases need more than arrays can say.
  DatasetWriter(const std::filesystem::path& path, Problem problem);

  /// All parts have answers, or none. The seeds and the family are kept if all parts have them, and agree.
  /// Throws BadInput for a grid of another size.
  void add(const Dataset& part);
  /// Throws BadInput if nothing was added.
  void commit();

 private:
  void add_grids(std::span<const Instance> instances);
  void add_origin(const Dataset& part);
  void add_answers(const Dataset& part);

  std::filesystem::path path_;
  NpzWriter npz_;
  std::int64_t count_ = 0;
  Instance first_;
  std::string family_;
  double density_ = 0;
  /// While all cases share one grid, as the queries on a map do, it is not written. At the end it is, once.
  bool grid_is_shared_ = true;
};

}  // namespace gridbench
