#include "problems/cases/range.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

using Int64Limits = std::numeric_limits<std::int64_t>;

std::int64_t saturated_product(std::int64_t one, std::int64_t other) {
  std::int64_t product = 0;
  if (!__builtin_mul_overflow(one, other, &product)) return product;
  return (one < 0) == (other < 0) ? Int64Limits::max() : Int64Limits::min();
}

std::int64_t saturated_sum(std::int64_t one, std::int64_t other) {
  std::int64_t sum = 0;
  if (!__builtin_add_overflow(one, other, &sum)) return sum;
  return one > 0 ? Int64Limits::max() : Int64Limits::min();
}

}  // namespace

Limit Limit::parse(std::string_view text, std::span<const std::string> names) {
  Limit limit;
  std::string_view rest = trimmed(text);
  char sign = rest.starts_with('-') ? '-' : '+';
  rest.remove_prefix(sign == '-' ? 1 : 0);
  for (;;) {
    if (sign != '*') limit.terms.push_back({sign == '-' ? -1 : 1});
    Term& term = limit.terms.back();
    const std::size_t end = rest.find_first_of("+-*");
    const std::string_view word = trimmed(rest.substr(0, end));
    const auto name = std::ranges::find_if(names, [&](auto& each) { return same_ignoring_case(each, word); });
    if (const auto number = parse_number<std::int64_t>(word)) {
      term.factor = saturated_product(term.factor, *number);
    } else if (name != names.end()) {
      term.places.push_back(name - names.begin());
    } else {
      throw BadInput(fmt::format("{} is no limit; here one is made of whole numbers, +, -, * and the names {}",
                                 in_quotes(text), fmt::join(names, ", ")));
    }
    if (end == std::string_view::npos) return limit;
    sign = rest[end];
    rest.remove_prefix(end + 1);
  }
}

std::int64_t Limit::in(const Scope& scope) const {
  std::int64_t sum = 0;
  for (const Term& term : terms) {
    std::int64_t product = term.factor;
    for (const std::size_t place : term.places) product = saturated_product(product, scope.at(place));
    sum = saturated_sum(sum, product);
  }
  return sum;
}

bool Limit::names(std::size_t place) const {
  return std::ranges::any_of(terms, [&](const Term& term) { return std::ranges::count(term.places, place) > 0; });
}

bool Limit::is_constant() const {
  return std::ranges::all_of(terms, [](const Term& term) { return term.places.empty(); });
}

std::string NumberRange::in_words() const {
  return least == most ? std::to_string(least) : fmt::format("from {} to {}", least, most);
}

}  // namespace gridbench
