// The forms that a field of runs.csv can have. write() appends a value, and read() is false for a field that is none.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "gridbench/problem.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {

/// `field` with a decimal point for a spreadsheet's decimal comma, and without the ".0" that pandas gives to whole
/// numbers in a column that has empty fields.
std::string plain_number(std::string_view field);

void append_number(std::int64_t value, std::string& text);
void append_number(std::uint64_t value, std::string& text);
void append_number(double value, std::string& text);
inline void append_number(int value, std::string& text) { append_number(std::int64_t{value}, text); }

template <class Number>
struct NumberForm {
  Number lowest = 0;
  Number highest = std::numeric_limits<Number>::max();
  /// For a value that is not optional. Without it, such a field must not be empty.
  std::optional<Number> if_empty = {};

  static NumberForm of_any_sign() { return {.lowest = std::numeric_limits<Number>::lowest()}; }

  void write(Number value, std::string& text) const { append_number(value, text); }
  void write(const std::optional<Number>& value, std::string& text) const {
    if (value) append_number(*value, text);
  }

  bool read(std::string_view field, std::optional<Number>& value) const {
    if (field.empty()) {
      if (if_empty) {
        // NOLINTNEXTLINE(bugprone-optional-value-conversion): copying an empty one draws a false warning from g++ 12.
        value = *if_empty;
      } else {
        value.reset();
      }
      return true;
    }
    value = parse_number<Number>(field);
    if (!value) value = parse_number<Number>(plain_number(field));
    return value && *value >= lowest && *value <= highest;
  }
  bool read(std::string_view field, Number& value) const {
    std::optional<Number> parsed;
    if (!read(field, parsed) || !parsed) return false;
    value = *parsed;
    return true;
  }
};

struct FixedForm {
  int decimals = 0;
  void write(const std::optional<double>& value, std::string& text) const;
};

struct TextForm {
  static void write(const std::string& value, std::string& text);
  static bool read(std::string_view field, std::string& value);
};

/// The name of an enumerator.
struct WordForm {
  std::span<const std::string_view> names;

  template <class Enum>
  void write(Enum value, std::string& text) const {
    text += names[static_cast<std::size_t>(value)];
  }
  template <class Enum>
  bool read(std::string_view field, Enum& value) const {
    const std::string_view word = trimmed(field);
    const auto found = std::ranges::find_if(names, [&](auto name) { return same_ignoring_case(name, word); });
    if (found == names.end()) return false;
    value = static_cast<Enum>(found - names.begin());
    return true;
  }
};

struct ProblemForm {
  static void write(Problem value, std::string& text);
  static bool read(std::string_view field, Problem& value);
};

struct HashForm {
  static void write(const std::optional<std::uint64_t>& value, std::string& text);
  static bool read(std::string_view field, std::optional<std::uint64_t>& value);
};

struct PublishedForm {
  static void write(const std::optional<PublishedLength>& value, std::string& text);
  static bool read(std::string_view field, std::optional<PublishedLength>& value);
};

}  // namespace gridbench
