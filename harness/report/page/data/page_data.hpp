// Everything that the page's script draws from. Its amount is bounded, whatever the size of the run.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/gallery.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

struct PageData {
  std::string json;  ///< The `problems` and the `verdicts`. It is safe inside a <script> element.
  std::vector<std::size_t> workloads_left_out;  ///< For each problem.
  bool has_failures = false;
  bool has_slowest = false;
};

PageData page_data(const Results& run, const std::vector<Analysis>& analyses, const Galleries& galleries);

}  // namespace gridbench::report
