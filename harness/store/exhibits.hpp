// The instances that a results folder keeps whole: those in failures/ and slowest/.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/store/record.hpp"
#include "problems/recipe.hpp"

namespace gridbench {

inline constexpr std::string_view kFailuresFolder = "failures";
inline constexpr std::string_view kSlowestFolder = "slowest";

/// One solver on one instance.
struct Exhibit {
  std::string instance_id;
  std::string solver;
  Status status = Status::ok;
  std::string reason;
  std::int64_t wall_ns = 0;
  Instance instance;
  std::optional<Recipe> recipe;
  std::optional<Answer> expected;     ///< The best answer known.
  std::optional<Answer> actual;       ///< The solver's, if it gave one that could be read.
  std::optional<std::string> output;  ///< An external program's, as it printed it.
  std::string standard_error;         ///< The end of an external program's.
};

/// The solver's output for a file, if it gave any.
std::optional<std::string> actual_text(const Exhibit& exhibit);

/// The name that an exhibit's files share. It holds none of the user's text.
std::string stem_of(const Exhibit& exhibit);

/// Writes the case as STEM.in, or as STEM.scen and STEM.map; the answers as STEM.expected and STEM.actual; and
/// STEM.json, last, with the rest.
void write_exhibit(const std::filesystem::path& folder, const Exhibit& exhibit);
void remove_exhibit(const std::filesystem::path& folder, const std::string& stem);

void warn_of_lost_exhibit(const std::string& cause);

/// In the order of their names. Empty if there is no such folder. One that cannot be read is left out.
std::vector<Exhibit> read_exhibits(const std::filesystem::path& folder,
                                   const std::function<void(const std::string&)>& on_damage = warn_of_lost_exhibit);

}  // namespace gridbench
