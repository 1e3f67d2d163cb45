#include "harness/cli/command.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <type_traits>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/source/plan.hpp"
#include "harness/store/manifest.hpp"

namespace gridbench {

template <class Number>
Number number_between(std::string_view option, std::string_view text, Number lowest, Number highest) {
  const auto value = parse_number<Number>(trimmed(text));
  if (value && *value >= lowest && *value <= highest) return *value;
  throw BadInput(fmt::format("{} must be a {}number from {} to {}, not {}", option,
                             std::is_integral_v<Number> ? "whole " : "", lowest, highest, in_quotes(text)));
}

template int number_between(std::string_view, std::string_view, int, int);
template std::int64_t number_between(std::string_view, std::string_view, std::int64_t, std::int64_t);
template std::uint64_t number_between(std::string_view, std::string_view, std::uint64_t, std::uint64_t);
template double number_between(std::string_view, std::string_view, double, double);

double threshold_from(std::string_view text) {
  constexpr double kMost = 1000;
  if (!text.ends_with('%')) return number_between("--threshold, a fraction such as 0.1,", text, 0.0, kMost);
  return number_between("the percentage of --threshold", text.substr(0, text.size() - 1), 0.0, 100 * kMost) / 100;
}

Shard shard_from(std::string_view text) {
  const auto [index, count] = split_at_first(text, '/');
  Shard shard;
  shard.count = number_between("the N of --shard I/N", count, 1, kMostShards);
  shard.index = number_between("the I of --shard I/N", index, 0, shard.count - 1);
  return shard;
}

ExternalProgram external_from(std::string_view text, Protocol protocol) {
  const auto [name, command] = split_at_first(text, '=');
  if (name.empty() || command.empty()) {
    const char* form = protocol == Protocol::python ? "NAME=FILE.py:FUNCTION, such as mine=mine.py:solve"
                                                    : "NAME=COMMAND, such as mine=./a.out";
    throw BadInput(fmt::format("--{} takes {}, not {}", name_of(protocol), form, in_quotes(text)));
  }
  return {.name = std::string(name), .command = std::string(command), .protocol = protocol};
}

std::vector<std::string> solvers_from(std::string_view text) {
  std::vector<std::string> solvers;
  for (const std::string_view piece : split(text, ", ")) {
    const bool is_option = !solvers.empty() && piece.find('=') < piece.find(':');
    if (is_option) {
      solvers.back() += fmt::format(":{}", piece);
    } else {
      solvers.emplace_back(piece);
    }
  }
  if (solvers.empty()) throw BadInput("--solvers needs at least one name");
  return solvers;
}

Flag& Command::value(Text flag, Text placeholder, Text help, std::function<void(Text)> set) {
  flags.push_back({flag, placeholder, help, Flag::Takes::one_value, std::move(set), !flag.starts_with('-')});
  return flags.back();
}

Flag& Command::values(Text flag, Text placeholder, Text help, std::function<void(Text)> add) {
  Flag& declared = value(flag, placeholder, help, std::move(add));
  declared.takes = Flag::Takes::many_values;
  return declared;
}

Flag& Command::flag(Text flag, Text help, bool& target, bool meaning) {
  Flag& declared = value(flag, "", help, [meaning, &target](Text) { target = meaning; });
  declared.takes = Flag::Takes::nothing;
  return declared;
}

template <class Number>
Flag& Command::number_with_default(Text flag, Text placeholder, Text help, Number& target, Number lowest,
                                   Number highest) {
  return number(flag, placeholder, fmt::format("{} (default {})", help, target), target, lowest, highest);
}

template Flag& Command::number_with_default(Text, Text, Text, int&, int, int);
template Flag& Command::number_with_default(Text, Text, Text, std::int64_t&, std::int64_t, std::int64_t);
template Flag& Command::number_with_default(Text, Text, Text, std::uint64_t&, std::uint64_t, std::uint64_t);
template Flag& Command::number_with_default(Text, Text, Text, double&, double, double);

}  // namespace gridbench
