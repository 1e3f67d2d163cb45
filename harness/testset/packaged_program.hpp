// A program's files as other judges need them: they look at no compile command of ours, and go by the files' names.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gridbench {

struct PackagedFile {
  std::filesystem::path name;  ///< In the program's folder.
  std::string text;
  bool is_unit = false;  ///< The compiler is to be given it.
};

/// `program` is a source file or a folder with a main file. The entry point comes first. It is named `main`, or in Java
/// after its class. A file keeps its bytes unless it has to change to work there.
std::vector<PackagedFile> packaged_files_of(const std::filesystem::path& program);

/// Whether they work as one file of that name, and need no folder.
bool can_be_one_file(const std::vector<PackagedFile>& files, const std::filesystem::path& name);

}  // namespace gridbench
