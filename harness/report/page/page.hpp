// report.html: one file, with its styles, scripts and drawings inside.
#pragma once

#include <string>
#include <vector>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/cards.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

std::string report_page(const Results& results, const std::vector<Analysis>& analyses, const Galleries& galleries,
                        const std::vector<std::string>& warnings);

}  // namespace gridbench::report
