#include "problems/custom/problem_file.hpp"

#include "base/toml_file.hpp"

namespace gridbench {
namespace {

/// The side of the largest square grid.
constexpr int kLargestCustomSide = 16384;

class ProblemFileParser : TomlFile {
 public:
  ProblemFileParser(const std::filesystem::path& path, std::string_view contents)
      : TomlFile(path.string(), contents, "problem's file", kProblemFormatVersion) {
    file_.path = path;
  }

  ProblemFile parse() {
    if (const toml::node* instances = find(top(), "instances")) fail(*instances, "this is a suite, not a problem");
    check_keys(top(), {"format", "name", "reference", "checker", "testlib_checker", "validator", "min_size", "max_size",
                       "solvable", "input"});
    const toml::node& name = required(top(), "name");
    file_.name = text(name, "name");
    blaming(name, [&] { check_problem_name(file_.name); });
    read_programs();
    if (const toml::node* solvable = find(top(), "solvable")) file_.solvable = truth(*solvable, "solvable");
    const toml::node* input = find(top(), "input");
    if (input != nullptr) read_input(*input);
    read_sides();
    blaming(input != nullptr ? *input : top(), [&] { file_.input.check(file_.sides.largest); });
    if (file_.solvable && file_.input.shows_start() != file_.input.shows_goal()) {
      fail(*find(top(), "solvable"), "solvable needs both a start and a goal, or else neither, for the corners");
    }
    return file_;
  }

 private:
  void read_programs() {
    file_.programs.reference = program(required(top(), "reference"), "reference");
    if (const toml::node* validator = find(top(), "validator"))
      file_.programs.validator = program(*validator, "validator");
    for (const auto& [key, kind] :
         {std::pair("checker", CheckerKind::icpc), {"testlib_checker", CheckerKind::testlib}}) {
      const toml::node* checker = find(top(), key);
      if (checker == nullptr) continue;
      if (!file_.programs.checker.empty()) fail(*checker, "give checker or testlib_checker, not both");
      file_.programs.checker = program(*checker, key);
      file_.programs.checker_kind = kind;
    }
  }

  std::filesystem::path program(const toml::node& node, std::string_view key) const {
    std::filesystem::path path = file_.path.parent_path() / text(node, key);
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
      fail(node, fmt::format("the {} {} is no file; its path starts from this file's folder", key,
                             in_quotes(text(node, key))));
    }
    return path;
  }

  void read_input(const toml::node& node) {
    if (!node.is_table()) fail(node, "input is a table that starts with the line [input]");
    const toml::table& table = *node.as_table();
    check_keys(table, {"before", "after", "free", "wall", "start", "goal", "separator", "origin", "square", "border"});
    InputFormat& input = file_.input;
    const auto read_text = [&](std::string_view key, std::string& target) {
      if (const toml::node* value = find(table, key)) target = text(*value, key);
    };
    read_text("free", input.free);
    read_text("wall", input.wall);
    read_text("start", input.start);
    read_text("goal", input.goal);
    read_text("separator", input.separator);
    for (const auto& [key, lines] : {std::pair("before", &input.before), std::pair("after", &input.after)}) {
      if (const toml::node* value = find(table, key)) {
        const std::string pattern = text(*value, key);
        *lines = blaming(*value, [&] { return parse_line_patterns(pattern); });
      }
    }
    if (const toml::node* origin = find(table, "origin")) {
      if (whole_number(*origin, "origin", 0) > 1) fail(*origin, "origin must be 0 or 1");
      input.origin = static_cast<int>(whole_number(*origin, "origin", 0));
    }
    if (const toml::node* square = find(table, "square")) file_.square = truth(*square, "square");
    if (const toml::node* border = find(table, "border")) file_.border = truth(*border, "border");
  }

  void read_sides() {
    const auto read_side = [&](std::string_view key, int& side, int lowest) {
      const toml::node* node = find(top(), key);
      if (node == nullptr) return;
      const std::int64_t given = whole_number(*node, key, lowest);
      if (given > kLargestCustomSide) fail(*node, fmt::format("{} is past the limit of {}", key, kLargestCustomSide));
      side = static_cast<int>(given);
    };
    file_.sides.smallest = file_.border ? 3 : 1;
    read_side("min_size", file_.sides.smallest, file_.sides.smallest);
    file_.sides.largest = std::max(file_.sides.largest, file_.sides.smallest);
    read_side("max_size", file_.sides.largest, file_.sides.smallest);
  }

  ProblemFile file_;
};

}  // namespace

void check_problem_name(std::string_view name) {
  constexpr std::size_t kLongestName = 64;
  constexpr std::string_view kAllowed = "-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (name.empty() || name.size() > kLongestName || name.front() == '-' ||
      name.find_first_not_of(kAllowed) != std::string_view::npos) {
    throw BadInput(fmt::format("{} cannot be the name of a problem, which is up to {} letters, digits, - and _",
                               in_quotes(name), kLongestName));
  }
}

ProblemFile parse_problem_file(const std::filesystem::path& path, std::string_view text) {
  return ProblemFileParser(path, text).parse();
}

}  // namespace gridbench
