// The options that follow a solver's or a family's name, as in `beam:width=512`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

/// An option that a solver or a family offers. `gridbench list` shows it.
struct Option {
  std::string name;
  std::string default_value;
  std::string help;
};

/// The value of each offered option. Every member throws std::invalid_argument, with a message for the user.
class Options {
 public:
  /// `settings` is empty, or `name=value` pairs joined by colons. `owner` is named in messages.
  Options(std::string owner, std::vector<Option> offered, std::string_view settings);

  const std::string& text(std::string_view name) const;
  std::int64_t integer(std::string_view name, std::int64_t lowest, std::int64_t highest) const;
  double number(std::string_view name, double lowest, double highest) const;
  /// The place of the value among `choices`.
  std::size_t choice(std::string_view name, std::initializer_list<std::string_view> choices) const;
  /// `on` or `off`.
  bool flag(std::string_view name) const;

 private:
  std::size_t index_of(std::string_view name) const;

  std::string owner_;
  std::vector<Option> offered_;
  std::vector<std::string> values_;
};

}  // namespace gridbench
