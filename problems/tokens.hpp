// A program's output as words between white space.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "problems/rules.hpp"

namespace gridbench {

inline constexpr std::string_view kWhiteSpace = " \t\r\n\f\v";

/// Takes the next token off `text`. It is empty at the end.
std::string_view take_token(std::string_view& text);
inline std::string_view peek_token(std::string_view text) { return take_token(text); }

/// Only as a contest's answer spells it: not 05 or -0.
std::optional<std::int64_t> length_in(std::string_view token);

ReadAnswer unexpected_token(std::string_view wanted, std::string_view token);
/// `read`, unless `rest` has a token left.
ReadAnswer with_nothing_after(ReadAnswer read, std::string_view rest);

/// Says whether the next token of `rest` starts an answer, when `so_far` is the answer before it.
using StartsAnswer = std::function<bool(std::string_view so_far, std::string_view rest)>;
/// AnswerFormat::split for answers that have at least one token.
std::vector<std::string_view> split_at_tokens(std::size_t answers, std::string_view text, const StartsAnswer& starts);
bool next_token_starts_line(std::string_view rest);

}  // namespace gridbench
