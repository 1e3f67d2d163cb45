#include "harness/store/field_forms.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <iterator>

#include "base/errors.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"

namespace gridbench {

std::string plain_number(std::string_view field) {
  std::string number(trimmed(field));
  std::ranges::replace(number, ',', '.');
  if (number.ends_with(".0")) number.resize(number.size() - 2);
  return number;
}

// A run writes millions of rows, so these parse no format string.
void append_number(std::int64_t value, std::string& text) { text += fmt::format_int(value).c_str(); }
void append_number(std::uint64_t value, std::string& text) { text += fmt::format_int(value).c_str(); }
void append_number(double value, std::string& text) { text += fmt::format(FMT_COMPILE("{}"), value); }

void FixedForm::write(const std::optional<double>& value, std::string& text) const {
  if (value) text += fmt::format("{:.{}f}", *value, decimals);
}

void TextForm::write(const std::string& value, std::string& text) {
  if (!value.empty()) text += csv_text(value);
}

bool TextForm::read(std::string_view field, std::string& value) {
  value = text_of_csv_field(field);
  return true;
}

void ProblemForm::write(Problem value, std::string& text) { text += csv_text(name_of(value)); }

bool ProblemForm::read(std::string_view field, Problem& value) try {
  value = recorded_problem(text_of_csv_field(trimmed(field)));
  return true;
} catch (const BadInput&) {
  return false;
}

void HashForm::write(const std::optional<std::uint64_t>& value, std::string& text) {
  if (value) fmt::format_to(std::back_inserter(text), FMT_COMPILE("{:016x}"), *value);
}

bool HashForm::read(std::string_view field, std::optional<std::uint64_t>& value) {
  const std::string_view digits = trimmed(field);
  value.reset();
  if (digits.empty()) return true;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value.emplace(), 16);
  return error == std::errc{} && end == digits.data() + digits.size();
}

void PublishedForm::write(const std::optional<PublishedLength>& value, std::string& text) {
  if (value) text += value->text();
}

bool PublishedForm::read(std::string_view field, std::optional<PublishedLength>& value) {
  value = field.empty() ? std::nullopt : PublishedLength::parse(trimmed(field));
  return value || field.empty();
}

}  // namespace gridbench
