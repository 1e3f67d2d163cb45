#include "problems/cases/case_label.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// The `key=value` words of a label.
class LabelFields {
 public:
  explicit LabelFields(std::vector<std::string_view> words) : words_(std::move(words)) {}

  std::optional<std::string_view> find(std::string_view key) const {
    for (const std::string_view word : words_) {
      const std::size_t equals = word.find('=');
      if (equals != std::string_view::npos && same_ignoring_case(word.substr(0, equals), key)) {
        return word.substr(equals + 1);
      }
    }
    return std::nullopt;
  }

  std::string_view text(std::string_view key) const {
    if (const auto value = find(key)) return *value;
    throw BadInput(fmt::format("this gridbench comment has no {}=", key));
  }

  template <class Number>
  Number number(std::string_view key) const {
    if (const auto value = parse_number<Number>(text(key))) return *value;
    throw BadInput(
        fmt::format("in this gridbench comment, {} is {}, which is not a number", key, in_quotes(text(key))));
  }

 private:
  std::vector<std::string_view> words_;
};

}  // namespace

CaseLabel label_for(const Instance& instance, std::optional<Recipe> recipe) {
  // Stored labels of a user's problem have the hash of the grid, wherever the ends are.
  const bool has_own_ends = instance.problem != Problem::own &&
                            usual_ends(instance.problem, *instance.grid) != std::pair(instance.start, instance.goal);
  return {instance.problem, std::move(recipe),
          has_own_ends ? hash_of(instance) : with_parameters_and_cases(hash_of(*instance.grid), instance)};
}

std::string format_label(const CaseLabel& label) {
  std::string line = fmt::format("# gridbench format={} problem={}", kDatasetFormatVersion, name_of(label.problem));
  if (const auto& recipe = label.recipe) {
    line += fmt::format(" family={} rows={} cols={} density={} seed={}", recipe->family, recipe->rows, recipe->cols,
                        recipe->density, recipe->seed);
    if (!recipe->params.empty()) line += " params=" + recipe->params;
    line += fmt::format(" grid={}", label.grid_hash);
  }
  return line + '\n';
}

std::optional<CaseLabel> parse_label(std::string_view comment) {
  std::vector<std::string_view> words = split(comment, "# \t,;\"");
  if (words.empty() || !same_ignoring_case(words.front(), "gridbench")) return std::nullopt;
  const LabelFields fields(std::move(words));
  if (!fields.find("format")) return std::nullopt;
  if (const int version = fields.number<int>("format"); version != kDatasetFormatVersion) {
    throw BadInput(fmt::format("this file has format {}, but this gridbench reads format {}; use a newer gridbench",
                               version, kDatasetFormatVersion));
  }
  CaseLabel label{problem_named(fields.text("problem"))};
  if (const auto family = fields.find("family")) {
    label.recipe = Recipe{label.problem,
                          std::string(*family),
                          fields.number<int>("rows"),
                          fields.number<int>("cols"),
                          fields.number<double>("density"),
                          fields.number<std::uint64_t>("seed"),
                          std::string(fields.find("params").value_or(""))};
    if (const double density = label.recipe->density; !(density >= 0 && density <= 1)) {
      throw BadInput("in this gridbench comment, the density is not from 0 to 1");
    }
    label.grid_hash = fields.number<std::uint64_t>("grid");
  }
  return label;
}

}  // namespace gridbench
