// Grids in NumPy arrays that do not say what a wall is: a bare .npy, or a .npz with keys of the user's own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "problems/arrays/npz.hpp"
#include "problems/import/import.hpp"

namespace gridbench {

/// What another reader tells the user about such a file.
std::string advice_on_importing_arrays(const NumpyFile& file, const std::filesystem::path& path);

/// The one grid of the file. Throws BadInput, with the cause alone, as the next does.
ImportedGrid read_array_grid(const NumpyFile& file, const ImportOptions& options);

/// Writes all its grids as a dataset, with the ends that the options or the file give. Returns what was understood.
std::string convert_arrays(const NumpyFile& file, const ImportOptions& options, Problem problem, NpzWriter& output);

}  // namespace gridbench
