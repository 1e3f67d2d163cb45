// What the gate decided, for a terminal, a pull request, a browser and a script.
#pragma once

#include <string>
#include <vector>

#include "harness/analysis/gate.hpp"

namespace gridbench::report {

struct GateReport {
  analysis::Decision decision;
  std::string heading = {};
  std::vector<std::string> notes = {};  ///< The command's own.
};

std::string gate_text(const GateReport& report);
std::string gate_markdown(const GateReport& report);
/// Each solver's change, drawn against the threshold. It needs no script.
std::string gate_page(const GateReport& report);
std::string gate_csv(const analysis::Decision& decision);

}  // namespace gridbench::report
