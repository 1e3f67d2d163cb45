// What the JSON files of a results folder share.
#pragma once

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "harness/store/files.hpp"
#include "problems/errors.hpp"
#include "problems/rules.hpp"

namespace gridbench {

inline void to_json(nlohmann::json& json, Problem problem) { json = name_of(problem); }
inline void from_json(const nlohmann::json& json, Problem& problem) {
  problem = problem_named(json.get<std::string>());
}

inline std::string json_text(const nlohmann::json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

/// Gives the file's value to `convert`. Whatever is wrong with either is BadInput that names the file.
template <class Convert>
auto read_json(const std::filesystem::path& path, Convert convert) {
  const std::string text = read_file(path, std::size_t{16} << 20);
  try {
    // A parsed value takes a hundred times the memory of its shortest text.
    constexpr int kMostValues = 250'000;
    if (std::ranges::count_if(text, [](char byte) { return byte == '[' || byte == '{' || byte == ','; }) >
        kMostValues) {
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
