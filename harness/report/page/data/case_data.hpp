// The cards of the failures and of the slowest instances. Every solver gets an equal share of the room.
#pragma once

#include <cstddef>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/data/instance_data.hpp"
#include "harness/report/page/gallery.hpp"

namespace gridbench::report {

/// How many solvers have cards in the gallery.
std::size_t solvers_in(const Gallery& gallery, const Analysis& analysis);

/// For each of those solvers, its `cases` within about `bytes_for_each`, and how many are `leftOut`. Failures come
/// smallest first, and others slowest first. The first of each status always has a card.
Json gallery_data(const Gallery& gallery, const Analysis& analysis, const InstancePlaces& places,
                  std::size_t bytes_for_each);

}  // namespace gridbench::report
