// The instances that the page knows by name: a random sample, and those that its cards show.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/data/json.hpp"
#include "harness/report/page/data/rerun.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

/// An instance's id, and its place among those of its problem on the page.
using InstancePlaces = std::map<std::string, std::size_t>;

/// Adds `origins`, `inputs` and `sample` to `problem`, with the times of about `most` instances.
InstancePlaces add_instances(const Analysis& analysis, const Rerun& rerun, std::size_t most, Json& problem);

}  // namespace gridbench::report
