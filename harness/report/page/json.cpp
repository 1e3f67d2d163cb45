#include "harness/report/page/json.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"

namespace gridbench::report {

Json short_number(std::optional<double> value) {
  if (!value || !std::isfinite(*value)) return {};
  const double kept = *parse_number<double>(fmt::format("{:.6g}", *value));
  const bool is_whole = kept == std::floor(kept) && std::abs(kept) < 1e15;
  return is_whole ? Json(std::llround(kept)) : Json(kept);
}

Json entry_data(const Table::Entry& entry) {
  Json data{{"text", entry.text}};
  if (entry.sort_key) data["value"] = short_number(entry.sort_key);
  return data;
}

std::string script_text(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string safe;
  for (std::size_t place = 0; place < text.size(); ++place) {
    safe += text[place];
    // Only "</" and "<!" mean anything there.
    if (text[place] != '<' || (text[place + 1] != '/' && text[place + 1] != '!')) continue;
    safe += text[++place] == '/' ? "\\/" : "\\u0021";
  }
  return safe;
}

}  // namespace gridbench::report
