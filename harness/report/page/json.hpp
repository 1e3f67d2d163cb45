// What the writers of the page's data share. The scripts in script/ read it, and work out no figure of their own.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "harness/report/table.hpp"

namespace gridbench::report {

using Json = nlohmann::json;

/// Six significant digits keep the page short. Null for none.
Json short_number(std::optional<double> value);

/// Its `text`, and its `value` if it has one.
Json entry_data(const Table::Entry& entry);

/// Safe inside a <script> element, whatever bytes the strings hold.
std::string script_text(const Json& json);

}  // namespace gridbench::report
