// Which solvers to use, and what they may use. The command line's flags and the calls of library.hpp share these.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

/// How an external program is spoken to. Each name is also that of its flag, and of its key in a suite.
enum class Protocol {
  external,    ///< A process for each case.
  persistent,  ///< A process for each grid.
  gppc,        ///< As the Grid-based Path Planning Competition runs its entries.
  python,      ///< A Python function, with one process for all cases. Its command is FILE.py:FUNCTION.
};
inline constexpr std::array kProtocols{Protocol::external, Protocol::persistent, Protocol::gppc, Protocol::python};

inline std::string_view name_of(Protocol protocol) {
  constexpr std::array<std::string_view, kProtocols.size()> kNames{"external", "persistent", "gppc", "python"};
  return kNames.at(static_cast<std::size_t>(protocol));
}

struct ExternalProgram {
  std::string name;
  std::string command;       ///< Or the path of a source file.
  bool from_folder = false;  ///< It is one of --solutions, and so a source file even if it could run as it is.
  Protocol protocol = Protocol::external;
  /// For a function that the Python package hands over: the shell command that serves it, and a hash of its code.
  std::string server = {};
  std::string fingerprint = {};
};

/// If it is empty, every exact solver without an index is meant.
struct SolverChoice {
  std::vector<std::string> built_in = {};  ///< Names of C++ solvers, perhaps with options, as in `beam:width=512`.
  std::vector<ExternalProgram> external = {};
  std::string origin = {};  ///< "FILE:LINE" in a suite, for messages.
  /// Names of solvers whose answers must be valid, but need not be the best. A name stands for any options too.
  std::vector<std::string> inexact = {};
  /// Whether programs get each case alone, even where the problem's files hold several.
  bool one_case = false;

  bool empty() const { return built_in.empty() && external.empty(); }
};

struct Resources {
  std::optional<double> timeout_seconds = {};  ///< For one solve.
  std::int64_t memory_mib = 2048;              ///< For one solve, and for an index.
  /// The most threads, a solver's own included. Without it, one for each usable CPU.
  std::optional<int> jobs = {};
  std::optional<double> cpu_timeout_seconds = {};  ///< For one solve by an external program.
  double index_timeout_seconds = 600;
};

/// How the maps of Moving AI scenarios are read.
struct MapOptions {
  /// Every query is on this map, whichever it names.
  std::optional<std::filesystem::path> file = {};
  /// The costs of letters: a list such as ".=1,S=3,T=0", or the name of a file with a letter and a cost on each line.
  std::optional<std::string> costs = {};
};

}  // namespace gridbench
