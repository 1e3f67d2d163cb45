// Instances for tests.
#pragma once

#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "problems/cases/case_reader.hpp"
#include "problems/shortest/maze_verifier.hpp"

namespace gridbench {

/// What an exact solver of `route` or `distance` must return.
inline Answer verified_maze_answer(const Instance& instance) {
  Answer answer = verified_path(instance);
  if (instance.problem == Problem::distance) answer.moves.clear();
  return answer;
}

}  // namespace gridbench

namespace gridbench::testing {

inline std::vector<Instance> read_all(Problem problem, TextInput input) {
  const auto reader = read_cases(std::move(input), problem);
  std::vector<Instance> instances;
  while (const auto next = reader->next()) instances.push_back(next->instance);
  return instances;
}

/// The first case in `text`.
inline Instance instance_of(Problem problem, std::string_view text) {
  return read_all(problem, TextInput::of_text("text", text)).at(0);
}

inline std::string case_path(const std::string& name) { return GRIDBENCH_SOURCE_DIR "/tests/cases/" + name; }

/// The cases of a file in tests/cases, such as "route.in".
inline std::vector<Instance> cases_in(Problem problem, const std::string& name) {
  return read_all(problem, TextInput::of_file(case_path(name)));
}

inline std::string text_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace gridbench::testing
