// What the JSON files of a results folder share.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "problems/definition.hpp"

namespace gridbench {

inline void to_json(nlohmann::json& json, Problem problem) { json = name_of(problem); }
inline void from_json(const nlohmann::json& json, Problem& problem) {
  problem = recorded_problem(json.get<std::string>());
}

inline std::string json_text(const nlohmann::json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

/// About how many values the text holds, without parsing it.
inline std::size_t count_values(std::string_view json) {
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '\\') {
      ++at;
    } else if (json[at] == '"') {
      in_string = !in_string;
    } else if (!in_string && (json[at] == '[' || json[at] == '{' || json[at] == ',')) {
      ++values;
    }
  }
  return values;
}

/// Gives the file's value to `convert`. Whatever is wrong with either is BadInput that names the file.
template <class Convert>
auto read_json(const std::filesystem::path& path, Convert convert) {
  const std::string text = read_file(path, std::size_t{16} << 20);
  try {
    // A parsed value takes a hundred times the memory of its shortest text.
    constexpr std::size_t kMostValues = 250'000;
    if (count_values(text) > kMostValues) {
      throw BadInput("this file is past the limit of " + std::to_string(kMostValues) + " values");
    }
    return convert(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    throw BadInput(path.string() + ": this file is damaged: " + error.what());
  } catch (const BadInput& error) {
    throw BadInput(path.string() + ": " + error.what());
  }
}

}  // namespace gridbench
