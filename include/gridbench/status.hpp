// What became of a solve, in the words that all stages share.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace gridbench {

enum class Status { ok, wrong, timeout, memory, crash, unsupported };
inline constexpr std::array<std::string_view, 6> kStatusNames{"ok",     "wrong", "timeout",
                                                              "memory", "crash", "unsupported"};
inline std::string_view name_of(Status status) { return kStatusNames.at(static_cast<std::size_t>(status)); }

/// A finding makes a command exit 1.
inline bool is_finding(Status status) { return status == Status::wrong || status == Status::crash; }

/// A source file that does not compile is a `crash` whose reason starts with this.
inline constexpr std::string_view kDoesNotCompile = "it does not compile: ";

/// How well an `ok` answer is established, the weakest first.
enum class Checked { no, replay, agreement, reference, proof };
inline constexpr std::array<std::string_view, 5> kCheckedNames{"", "replay", "agreement", "reference", "proof"};
inline std::string_view name_of(Checked checked) { return kCheckedNames.at(static_cast<std::size_t>(checked)); }

}  // namespace gridbench
