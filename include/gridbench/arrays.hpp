// Cases and answers as NumPy arrays, in memory and in .npz files. The keys, types and shapes are in docs/datasets.md.
//
// Each function throws std::invalid_argument, with the key and the cause, for arrays that do not say what they must.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridbench/library.hpp"

namespace gridbench {

/// Someone else's array, which is only read. Its elements need not be aligned.
struct ArrayView {
  /// NumPy's `dtype.str`, such as "|b1", "<i4" or ">f8". Bools and all integers and floats are read.
  std::string type;
  std::vector<std::int64_t> shape;
  const void* data = nullptr;
  /// In bytes, for each axis, and perhaps 0 or negative. Empty for row after row with no gap.
  std::vector<std::int64_t> strides = {};
};

/// Row after row with no gap, and little-endian.
struct Array {
  std::string type;
  std::vector<std::int64_t> shape;
  std::vector<std::byte> bytes = {};

  ArrayView view() const { return {type, shape, bytes.data()}; }
};

/// By their keys.
using ArrayViews = std::map<std::string, ArrayView, std::less<>>;
using Arrays = std::map<std::string, Array, std::less<>>;

// These work on the calling thread, at any time, and cost no more than a pass over the arrays.

/// From `walls` or `costs`, and `start` and `goal` or `sources`. An array without the first axis stands for all cases,
/// which then share it. If none has that axis, there is one case. `sources` is a mask, or with `source_cells` in its
/// place, K x 2 integers for all cases.
std::vector<Instance> instances_in(Problem problem, const ArrayViews& arrays);

/// `walls`, or `costs` if the problem has costs; and `start` and `goal`, or `sources`. Each has the first axis.
/// The instances are of one problem and one size, and there is at least one.
Arrays case_arrays(std::span<const Instance> instances);

/// `cost`, and `path` with `path_offsets` where answers are paths; or `field`. "No way" is a path of no cells.
/// `answers[i]` is meant for `instances[i]`, and is not judged.
Arrays answer_arrays(std::span<const Instance> instances, std::span<const Answer> answers);

/// What answer_arrays() has of one answer, in the form that check() takes: a path's M x 2 cells; for `distance` one
/// number, with no axis; or an H x W field. Empty for "no way".
std::optional<Array> answer_array(const Instance& instance, const Answer& answer);

// These are calls as those of library.hpp are.

/// As check() there, for answers in the form of answer_array() but of any type. A wrong shape, or a step to a cell
/// that is no neighbour, makes a wrong answer and no exception.
std::vector<CheckedAnswer> check(std::span<const Instance> instances, std::span<const std::optional<ArrayView>> answers,
                                 const CheckRequest& request = {}, const Caller& caller = {});

/// A .npz file. Without `problem`, the file must name it. Its answers are not judged.
Dataset load_dataset(const std::filesystem::path& path, std::optional<Problem> problem = {}, const Caller& caller = {});

/// Judges any answers first, and throws std::invalid_argument for one that is not known to be a best one.
/// Leaves no half file.
void save_dataset(const std::filesystem::path& path, const Dataset& dataset, const Caller& caller = {});

}  // namespace gridbench
