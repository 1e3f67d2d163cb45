#include "problems/custom/problem_file.hpp"

#include <cctype>

#include "base/toml_file.hpp"
#include "base/utf8.hpp"

namespace gridbench {
namespace {

/// The side of the largest square grid.
constexpr int kLargestCustomSide = 16384;

/// A grid keeps numbers as `double`, which holds all whole ones up to here.
constexpr std::int64_t kLargestCellNumber = 1'000'000'000'000'000;
constexpr int kMostCasesInFile = 1'000'000;

/// Each character is a symbol, and "a-z" stands for all from a to z.
std::vector<std::string> symbols_in(std::string_view text) {
  const auto is_run = [](std::string_view three) {
    const auto spans = [&](char first, char last) {
      return first <= three[0] && three[0] < three[2] && three[2] <= last;
    };
    return three.size() == 3 && three[1] == '-' && (spans('a', 'z') || spans('A', 'Z') || spans('0', '9'));
  };
  std::vector<std::string> symbols;
  while (!text.empty()) {
    const std::string_view rest = text;
    if (is_run(rest.substr(0, 3))) {
      for (char symbol = rest[0]; symbol <= rest[2]; ++symbol) symbols.emplace_back(1, symbol);
      text.remove_prefix(3);
    } else {
      take_code_point(text);
      symbols.emplace_back(rest.substr(0, rest.size() - text.size()));
    }
  }
  return symbols;
}

class ProblemFileParser : TomlFile {
 public:
  ProblemFileParser(const std::filesystem::path& path, std::string_view contents)
      : TomlFile(path.string(), contents, "problem's file", kProblemFormatVersion) {
    file_.path = path;
  }

  ProblemFile parse() {
    if (const toml::node* instances = find(top(), "instances")) fail(*instances, "this is a suite, not a problem");
    check_keys(top(),
               {"format", "name", "reference", "checker", "testlib_checker", "validator", "generator", "min_size",
                "max_size", "rows", "cols", "solvable", "input", "cells", "values", "lists", "cases"});
    const toml::node& name = required(top(), "name");
    file_.name = text(name, "name");
    blaming(name, [&] { check_problem_name(file_.name); });
    read_programs();
    if (const toml::node* solvable = find(top(), "solvable")) file_.solvable = truth(*solvable, "solvable");
    read_values();
    read_lists();
    read_cells();
    read_input();
    read_sides();
    if (find(top(), "cases") != nullptr) read_file_format();
    const toml::node* input = find(top(), "input");
    blaming(input != nullptr ? *input : top(), [&] { file_.input.check(file_.cols.largest, file_.square); });
    const bool lacks_an_end =
        (file_.input.shows_start() && !file_.places_goal()) || (file_.input.shows_goal() && !file_.places_start());
    if (file_.solvable && lacks_an_end) {
      fail(*find(top(), "solvable"), "solvable needs both a start and a goal, or else neither, for the corners");
    }
    return file_;
  }

 private:
  using Entries = std::vector<std::pair<std::string, const toml::node*>>;

  /// An empty one if it is missing.
  const toml::table& table_named(std::string_view key) const {
    static const toml::table missing;
    const toml::node* node = find(top(), key);
    if (node == nullptr) return missing;
    if (!node->is_table()) fail(*node, fmt::format("{0} is a table that starts with the line [{0}]", key));
    return *node->as_table();
  }

  /// For a table whose keys are the user's own names. In the order of the file, since a limit may name those above it.
  Entries entries_of(const toml::table& table) const {
    constexpr std::size_t kMostNames = 256;
    if (table.size() > kMostNames) fail(table, fmt::format("this table is past the limit of {} names", kMostNames));
    Entries entries;
    for (const auto& [key, node] : table) {
      const std::string name(key.str());
      const auto is_of_name = [](unsigned char byte) { return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0; };
      if (name.empty() || (name[0] >= '0' && name[0] <= '9') || !std::ranges::all_of(name, is_of_name))
        fail(node,
             fmt::format("{} cannot be a name, which is letters, _, and digits after the first", in_quotes(name)));
      if (find(table, name) != &node) fail(node, fmt::format("the key {} is given twice", in_quotes(name)));
      entries.emplace_back(name, &node);
    }
    std::ranges::sort(entries, {}, [](const auto& entry) {
      return std::pair(entry.second->source().begin.line, entry.second->source().begin.column);
    });
    return entries;
  }

  /// One limit stands for both.
  Range range(const toml::node& node, std::string_view key, std::span<const std::string> scope) const {
    const Nodes ends = items(node, key);
    const auto limit = [&](const toml::node& end) {
      if (ends.size() <= 2 && end.is_integer()) return Limit::of(end.as_integer()->get());
      if (ends.size() > 2 || !end.is_string() || scope.empty()) {
        fail(end, fmt::format("{} must be a range of whole numbers, such as [1, 100]{}", key,
                              scope.empty() ? "" : R"( or [0, "rows - 1"])"));
      }
      return blaming(end, [&] { return Limit::parse(end.as_string()->get(), scope); });
    };
    Range read{limit(*ends.front()), limit(*ends.back())};
    if (read.least.is_constant() && read.most.is_constant() && read.least.in({}) > read.most.in({}))
      fail(node, fmt::format("the range of {} is empty; the least comes first", key));
    return read;
  }

  NumberRange interval(const toml::node& node, std::string_view key, NumberRange allowed) const {
    const NumberRange read = range(node, key, {}).in({});
    if (!allowed.holds(read.least) || !allowed.holds(read.most))
      fail(node, fmt::format("{} must be {}", key, allowed.in_words()));
    return read;
  }

  Range count_range(const toml::node& node, std::int64_t most) const {
    Range read = range(node, "count", scope_);
    for (const Limit* limit : {&read.least, &read.most}) {
      if (limit->is_constant() && !NumberRange{0, most}.holds(limit->in({})))
        fail(node, fmt::format("count must be from 0 to {}", most));
    }
    return read;
  }

  std::optional<Cell> pin(const toml::table& table, std::string_view key) const {
    const toml::node* node = find(table, key);
    if (node == nullptr) return std::nullopt;
    const Nodes both = items(*node, key);
    const auto index = [&](const toml::node& item) {
      if (both.size() != 2 || !item.is_integer() ||
          !NumberRange{-kLargestCustomSide, kLargestCustomSide}.holds(item.as_integer()->get()))
        fail(item, fmt::format("{} must be a row and a column, such as [0, -1] for the top right", key));
      return static_cast<int>(item.as_integer()->get());
    };
    return Cell{index(*both.front()), index(*both.back())};
  }

  void read_lines(const toml::table& table, std::string_view key, std::span<const Field> offered,
                  std::vector<LinePattern>& lines) const {
    if (const toml::node* node = find(table, key)) {
      const std::string pattern = text(*node, key);
      lines = blaming(*node, [&] { return parse_line_patterns(pattern, offered); });
    }
  }

  void require_new_name(const std::string& name, const toml::node& node) const {
    if (std::ranges::any_of(fields_, [&](const Field& field) { return same_ignoring_case(field.name, name); }))
      fail(node, fmt::format("the name {} is taken", in_quotes(name)));
  }

  void read_programs() {
    if (const toml::node* generator = find(top(), "generator")) file_.generator = program(*generator, "generator");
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

  void read_values() {
    for (const auto& [name, node] : entries_of(table_named("values"))) {
      require_new_name(name, *node);
      fields_.push_back({name, CaseField::value, file_.input.values.size()});
      file_.input.values.push_back({name, range(*node, name, scope_)});
      scope_.push_back(name);
    }
  }

  void read_lists() {
    for (const auto& [name, node] : entries_of(table_named("lists"))) {
      if (!node->is_table()) fail(*node, "a list is a table that starts with a line such as [lists.queries]");
      require_new_name(name, *node);
      fields_.push_back({name, CaseField::list, file_.input.lists.size()});
      fields_.push_back({name + ".count", CaseField::list_count, file_.input.lists.size()});
      file_.input.lists.push_back(list_in(*node->as_table(), name));
    }
  }

  ListFormat list_in(const toml::table& table, const std::string& list_name) const {
    ListFormat list{list_name, count_range(required(table, "count"), ListFormat::kMostLines), {}, {}};
    std::vector<std::string> scope = scope_;
    std::vector<Field> fields;
    for (const auto& [name, node] : entries_of(table)) {
      if (same_ignoring_case(name, "count") || same_ignoring_case(name, "line")) continue;
      require_new_name(name, *node);
      fields.push_back({name, CaseField::number_of_line, list.numbers.size()});
      list.numbers.push_back({name, range(*node, name, scope)});
      scope.push_back(name);
    }
    const toml::node& line = required(table, "line");
    if (fields.empty()) fail(line, R"(each number of the line needs a range, such as r = [1, "rows"])");
    std::vector<LinePattern> lines;
    read_lines(table, "line", fields, lines);
    for (const Field& field : fields) {
      if (lines.size() != 1 || !has_field(lines, field.kind, field.place))
        fail(line, fmt::format("line must be one line that holds {{{}}}", field.name));
    }
    list.line = lines.front();
    return list;
  }

  void read_cells() {
    const Entries entries = entries_of(table_named("cells"));
    int next_value = 2;
    for (const auto& [name, node] : entries) {
      if (!node->is_table()) fail(*node, fmt::format(R"(write a kind of cell as {} = {{ symbols = "M" }})", name));
      const toml::table& table = *node->as_table();
      check_keys(table, {"symbols", "count", "at", "range"});
      if (const toml::node* numbers = find(table, "range")) {
        if (entries.size() > 1 || table.size() > 1)
          fail(*numbers, "with a range every cell is a number, so it stands alone in [cells]");
        file_.input.numbers = interval(*numbers, "range", {-kLargestCellNumber, kLargestCellNumber});
        continue;
      }
      const CellKind& kind = file_.input.kinds.emplace_back(kind_in(table, name, next_value));
      next_value += static_cast<int>(kind.symbols.size());
      if (constexpr int kMostSymbols = 1000; next_value > kMostSymbols)
        fail(*node, fmt::format("that is past the limit of {} symbols", kMostSymbols));
    }
  }

  CellKind kind_in(const toml::table& table, const std::string& name, int first_value) const {
    CellKind kind{name, {}, first_value, {Limit::of(0), Limit::of(Grid::kMaxCells)}, pin(table, "at")};
    const toml::node& symbols = required(table, "symbols");
    for (const toml::node* item : items(symbols, "symbols")) kind.symbols.push_back(text(*item, "symbols"));
    if (std::ranges::count(kind.symbols, "") > 0) fail(symbols, "a symbol cannot be empty");
    if (!symbols.is_array()) kind.symbols = symbols_in(text(symbols, "symbols"));
    if (kind.at) kind.count = {Limit::of(1), Limit::of(1)};
    if (const toml::node* count = find(table, "count")) {
      kind.count = count_range(*count, Grid::kMaxCells);
      if (kind.at && (kind.count.least != Limit::of(1) || kind.count.most != Limit::of(1)))
        fail(*count, "at is the place of one cell, so count must be 1");
    }
    return kind;
  }

  void read_input() {
    const toml::table& table = table_named("input");
    check_keys(table, {"before", "after", "free", "wall", "start", "goal", "start_at", "goal_at", "separator", "origin",
                       "square", "border"});
    InputFormat& input = file_.input;
    if (input.numbers) {
      if (const toml::node* free = find(table, "free")) fail(*free, "every free cell is a number, so leave out free");
      input.free = input.wall = "";
      if (input.numbers->least < 0 || input.numbers->most > 9) input.separator = " ";
    }
    const auto read_text = [&](std::string_view key, std::string& target) {
      if (const toml::node* value = find(table, key)) target = text(*value, key);
    };
    read_text("free", input.free);
    read_text("wall", input.wall);
    read_text("start", input.start);
    read_text("goal", input.goal);
    read_text("separator", input.separator);
    read_lines(table, "before", fields_, input.before);
    read_lines(table, "after", fields_, input.after);
    file_.start_at = pin(table, "start_at");
    file_.goal_at = pin(table, "goal_at");
    if (const toml::node* origin = find(table, "origin")) {
      if (whole_number(*origin, "origin", 0) > 1) fail(*origin, "origin must be 0 or 1");
      input.origin = static_cast<int>(whole_number(*origin, "origin", 0));
    }
    if (const toml::node* square = find(table, "square")) file_.square = truth(*square, "square");
    if (const toml::node* border = find(table, "border")) file_.border = truth(*border, "border");
    if (file_.border && input.wall.empty()) fail(*find(table, "border"), "a border needs walls, so give wall");
    for (const CellKind& kind : input.kinds) {
      const auto is_outer = [](int index) { return index == 0 || index == -1; };
      if (file_.border && kind.at && (is_outer(kind.at->row) || is_outer(kind.at->col)))
        fail(*find(table, "border"), fmt::format("the border is all walls, so the {} cannot be in it", kind.name));
    }
  }

  void read_sides() {
    constexpr int kUsualLargestSide = 100;
    const int thinnest = file_.border ? 3 : 1;
    const auto side = [&](std::string_view key, int usual, int lowest) {
      const toml::node* node = find(top(), key);
      if (node == nullptr) return usual;
      const std::int64_t given = whole_number(*node, key, lowest);
      if (given > kLargestCustomSide) fail(*node, fmt::format("{} is past the limit of {}", key, kLargestCustomSide));
      if (find(top(), "rows") != nullptr && find(top(), "cols") != nullptr)
        fail(*node, fmt::format("rows and cols take the place of {}, so leave it out", key));
      return static_cast<int>(given);
    };
    const int smallest = side("min_size", thinnest, thinnest);
    file_.rows = file_.cols = {smallest, side("max_size", std::max(kUsualLargestSide, smallest), smallest)};
    const auto read_range = [&](std::string_view key, SideRange& target) {
      const toml::node* node = find(top(), key);
      if (node == nullptr) return false;
      const NumberRange read = interval(*node, key, {thinnest, kLargestCustomSide});
      target = {static_cast<int>(read.least), static_cast<int>(read.most)};
      return true;
    };
    const bool has_rows = read_range("rows", file_.rows);
    const bool has_cols = read_range("cols", file_.cols);
    if (!file_.square) return;
    if (!has_rows) file_.rows = file_.cols;
    if (!has_cols) file_.cols = file_.rows;
    if (file_.rows.smallest != file_.cols.smallest || file_.rows.largest != file_.cols.largest)
      fail(*find(top(), "cols"), "a square grid has as many rows as columns, so give only one of them");
  }

  void read_file_format() {
    const toml::table& table = table_named("cases");
    check_keys(table, {"before", "after", "count"});
    FileFormat& format = file_.input.file.emplace();
    read_lines(table, "before", std::array{Field{"count", CaseField::case_count}}, format.before);
    read_lines(table, "after", {}, format.after);
    const toml::node* count = find(table, "count");
    constexpr NumberRange kUsualCount{1, 100};
    const NumberRange read = count != nullptr ? interval(*count, "count", {1, kMostCasesInFile}) : kUsualCount;
    file_.cases = {static_cast<int>(read.least), static_cast<int>(read.most)};
  }

  ProblemFile file_;
  /// What the lines of a case, and what a limit, may name.
  std::vector<Field> fields_ = usual_fields();
  std::vector<std::string> scope_{"rows", "cols"};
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
