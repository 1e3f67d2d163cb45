// Generated instances, the same for `generate` and for suites: a generator from their words, and random queries.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/generator.hpp"
#include "problems/maps/open_area.hpp"

namespace gridbench {

struct Size {
  int rows = 0;
  int cols = 0;
};

/// `text` is N or ROWSxCOLS. Throws BadInput if it is not, or if the problem does not allow that size.
Size parse_size(Problem problem, std::string_view text);

/// `family` is a name, perhaps with options, as in `perfect:algorithm=wilson`. Throws BadInput.
Generator make_generator(const std::vector<Family>& families, Problem problem, std::string_view family, Size size,
                         std::optional<double> density);

inline constexpr std::int64_t kMostQueries = 10'000'000;

/// Throws BadInput unless the problem's instances have a start and a goal.
void check_takes_queries(Problem problem);
/// Also if the generator has bounds on the length, which queries would not keep to.
void check_takes_queries(const Generator& generator);

/// Both ends are drawn evenly from the grid's largest open area, so there is always a way. They differ, unless that
/// area is one cell.
class RandomQueries {
 public:
  /// On the grid that was generated from `seed`. Throws BadInput if it has no free cell.
  RandomQueries(Instance generated, std::uint64_t seed);

  /// Depends on the grid, the seed and `number` alone.
  Instance query(std::int64_t number) const;

 private:
  Instance instance_;
  OpenArea area_;
  std::uint64_t stream_;
};

}  // namespace gridbench
