#include "harness/store/csv.hpp"

#include <csv.h>

namespace gridbench {

std::string csv_text(std::string_view text) {
  std::string guarded = text.substr(0, 1).find_first_of("=+-@\t\r\n' ") == 0 ? "'" : "";
  guarded += text;
  // Semicolons and tabs are quoted too, for spreadsheets that split at them.
  if (guarded.find_first_of(",\"\r\n;\t") == std::string::npos) return guarded;
  std::string quoted(2 * guarded.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), guarded.data(), guarded.size()));
  return quoted;
}

}  // namespace gridbench
