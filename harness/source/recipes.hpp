// A generator from the words that the command line and suites use.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "generators/generator.hpp"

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

}  // namespace gridbench
