// A TOML file that people write by hand: keys are in any letter case, and every complaint names the line.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace gridbench {

/// Every member throws BadInput.
class TomlFile {
 public:
  using Nodes = std::vector<const toml::node*>;

  /// `kind` says what the file is, as in "suite". Its key `format` must be from 1 to `version`.
  TomlFile(std::string name, std::string_view contents, std::string_view kind, int version) : name_(std::move(name)) {
    // Each dot of a key opens a table, and toml++ recurses through those with no limit of its own.
    constexpr int kMostDots = 10'000;
    if (std::ranges::count(contents, '.') > kMostDots) {
      throw BadInput(fmt::format("{}: the {} is past the limit of {} dots, in keys, numbers and comments together",
                                 name_, kind, kMostDots));
    }
    try {
      top_ = toml::parse(contents);
    } catch (const toml::parse_error& error) {
      throw bad_input_at(name_, error.source().begin.line, "this is not TOML: " + std::string(error.description()));
    }
    const toml::node* format = find(top_, "format");
    if (format == nullptr) fail(top_, fmt::format("a {} starts with the line format = {}", kind, version));
    format_ = whole_number(*format, "format", 1);
    if (format_ > version) {
      fail(*format, fmt::format("this {} has format {}, but this gridbench reads format {}; use a newer gridbench",
                                kind, format_, version));
    }
  }

  const toml::table& top() const { return top_; }
  std::int64_t format_version() const { return format_; }
  std::string place_of(const toml::node& node) const { return fmt::format("{}:{}", name_, line_of(node)); }

  static const toml::node* find(const toml::table& table, std::string_view wanted) {
    for (const auto& [key, value] : table) {
      if (same_ignoring_case(key.str(), wanted)) return &value;
    }
    return nullptr;
  }

  const toml::node& required(const toml::table& table, std::string_view key) const {
    if (const toml::node* value = find(table, key)) return *value;
    fail(table, fmt::format("the key {} is missing", key));
  }

  void check_keys(const toml::table& table, std::initializer_list<std::string_view> known) const {
    for (const auto& [key, value] : table) {
      const std::string_view name = key.str();
      if (std::ranges::none_of(known, [&](std::string_view other) { return same_ignoring_case(name, other); })) {
        fail(value, fmt::format("unknown key {}; the keys here are {}", in_quotes(name),
                                fmt::join(known.begin(), known.end(), ", ")));
      }
      if (find(table, name) != &value) fail(value, fmt::format("the key {} is given twice", in_quotes(name)));
    }
  }

  /// A single value stands for a list of one.
  Nodes items(const toml::node& node, std::string_view key) const {
    if (!node.is_array()) return {&node};
    Nodes nodes;
    for (const toml::node& item : *node.as_array()) nodes.push_back(&item);
    if (nodes.empty()) fail(node, fmt::format("the list {} is empty", key));
    return nodes;
  }

  std::string text(const toml::node& node, std::string_view what) const {
    if (!node.is_string()) fail(node, fmt::format("{} must be text in quotes", what));
    return node.as_string()->get();
  }

  std::int64_t whole_number(const toml::node& node, std::string_view what, std::int64_t lowest) const {
    if (!node.is_integer() || node.as_integer()->get() < lowest) {
      fail(node, fmt::format("{} must be a whole number, {} or more", what, lowest));
    }
    return node.as_integer()->get();
  }

  bool truth(const toml::node& node, std::string_view what) const {
    if (!node.is_boolean()) fail(node, fmt::format("{} must be true or false, with no quotes", what));
    return node.as_boolean()->get();
  }

  /// Does `work`, and puts the node's line before any complaint.
  template <class Work>
  std::invoke_result_t<Work> blaming(const toml::node& node, Work work) const {
    try {
      return work();
    } catch (const BadInput& error) {
      fail(node, error.what());
    }
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
    throw bad_input_at(name_, line_of(node), cause);
  }

 private:
  static std::int64_t line_of(const toml::node& node) { return std::max<std::int64_t>(node.source().begin.line, 1); }

  std::string name_;
  toml::table top_;
  std::int64_t format_ = 0;
};

}  // namespace gridbench
