// The limits of a number in a case, which may depend on other numbers of that case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

/// The numbers that a limit can name: the rows, the columns, the values, and then those of a list's line.
using Scope = std::vector<std::int64_t>;
inline constexpr std::size_t kRowsInScope = 0;
inline constexpr std::size_t kColsInScope = 1;
inline constexpr std::size_t kValuesInScope = 2;

/// A sum of products, such as "rows * cols - 1".
struct Limit {
  struct Term {
    std::int64_t factor = 1;
    std::vector<std::size_t> places = {};  ///< In the scope.
    friend bool operator==(const Term&, const Term&) = default;
  };
  std::vector<Term> terms;

  static Limit of(std::int64_t number) { return {{{number}}}; }
  static Limit of_number_at(std::size_t place) { return {{{1, {place}}}}; }
  /// `names` are those of the scope. Throws BadInput.
  static Limit parse(std::string_view text, std::span<const std::string> names);

  /// What does not fit becomes the nearest that does.
  std::int64_t in(const Scope& scope) const;
  bool names(std::size_t place) const;
  bool is_constant() const;

  friend bool operator==(const Limit&, const Limit&) = default;
};

/// Both ends count. It is empty if `least` is more than `most`.
struct NumberRange {
  std::int64_t least = 0;
  std::int64_t most = 0;

  bool holds(std::int64_t number) const { return number >= least && number <= most; }
  std::int64_t nearest(std::int64_t number) const { return number > most ? most : number < least ? least : number; }
  /// "3", or "from 1 to 9".
  std::string in_words() const;
};

struct Range {
  Limit least;
  Limit most;

  NumberRange in(const Scope& scope) const { return {least.in(scope), most.in(scope)}; }
};

}  // namespace gridbench
