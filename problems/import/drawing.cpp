// Which characters of a drawing are walls, and which are marks.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/import/drawn_rows.hpp"
#include "problems/import/import.hpp"
#include "problems/maps/open_area.hpp"

namespace gridbench {
namespace {

/// Spaces of three widths, dots, zero and light squares.
constexpr std::string_view kUsuallyFree = " \u00a0\u3000.·0░□⬜";
constexpr std::string_view kUsuallyWalls = "#█▓■⬛";
/// These are walls in most drawings, but the ground in some.
constexpr std::string_view kOftenWalls = "%@*X1";
/// Lines in some drawings, and the ground in others.
constexpr std::string_view kDashes = "-_";
constexpr std::string_view kStartMarks = "SAsa";
constexpr std::string_view kGoalMarks = "GEBgeb";

bool holds(std::string_view text, char symbol) { return text.find(symbol) != std::string_view::npos; }

class DrawingReader {
 public:
  DrawingReader(TextInput& input, const ImportOptions& options)
      : name_(input.name()),
        walls_(symbols_.encode(options.walls.value_or(""))),
        costs_(options.costs.value_or(LetterCosts())),
        drawn_(read_drawn_rows(input, symbols_, walls_ + costs_.named())) {
    if (const auto objection = size_objection(Problem::route, std::ssize(drawn_.rows), drawn_.width)) {
      throw BadInput(fmt::format("{}: {}", name_, *objection));
    }
    count_symbols();
    check_encoding();
    posts_ = posts();
    if (drawn_.is_moving_ai_map || options.costs) {
      walls_ += walls_among_letters(options.walls && !options.costs);
    } else if (options.walls) {
      check_given_walls();
    } else {
      walls_ = evident_walls();
    }
  }

  ImportedGrid read() {
    const std::string cells = those([&](char symbol) { return !is_mark(symbol); });
    const bool is_table = cells == "0" || cells == "1" || cells == "01" || cells == " 01";
    if (is_table) std::erase_if(drawn_.rows, [](const DrawnRow& row) { return row.cells.empty(); });
    for (const DrawnRow& row : drawn_.rows) check_row(row, is_table);

    ImportedGrid imported{Grid(static_cast<int>(drawn_.rows.size()), static_cast<int>(drawn_.width))};
    imported.kind = drawn_.is_moving_ai_map ? ImportKind::moving_ai_map
                    : is_table              ? ImportKind::table
                                            : ImportKind::drawing;
    imported.resembles_cases = resembles_cases();
    imported.notes = drawn_.notes;
    const std::string walls = those([&](char symbol) { return holds(walls_, symbol); });
    const std::string others = those([&](char symbol) { return !holds(walls_, symbol); });
    imported.notes.push_back(fmt::format("walls: {}; free: {}", shown(walls), shown(others)));
    imported.goal_is_area = !posts_.empty();
    fill_in(imported);
    return imported;
  }

 private:
  using Counts = std::array<std::int64_t, 256>;
  static std::size_t index(char symbol) { return static_cast<unsigned char>(symbol); }

  static char symbol_at(const DrawnRow& row, std::size_t col) { return col < row.cells.size() ? row.cells[col] : ' '; }

  void count_symbols() {
    for (const DrawnRow& row : drawn_.rows) {
      const bool is_outer = &row == &drawn_.rows.front() || &row == &drawn_.rows.back();
      for (const char symbol : row.cells) ++counts_[index(symbol)];
      for (std::size_t col = 0; col < drawn_.width; col += is_outer ? 1 : std::max<std::size_t>(drawn_.width - 1, 1)) {
        ++counts_on_border_[index(symbol_at(row, col))];
        ++border_cells_;
      }
    }
    for (std::size_t symbol = 0; symbol < counts_.size(); ++symbol) {
      if (counts_[symbol] > 0) present_ += static_cast<char>(symbol);
    }
  }

  /// The symbols that the drawing has and that pass `test`.
  template <class Test>
  std::string those(Test test) const {
    std::string symbols = present_;
    std::erase_if(symbols, [&](char symbol) { return !test(symbol); });
    return symbols;
  }

  std::string shown(std::string_view symbols) const {
    return symbols.empty() ? "none" : in_quotes(symbols_.decode(symbols));
  }

  /// In a Moving AI map, S and G are kinds of ground. A letter that fills much of a drawing is no mark either.
  bool is_mark(char symbol) const {
    if (drawn_.is_moving_ai_map || holds(walls_, symbol) || holds(costs_.named(), symbol)) return false;
    return (holds(kStartMarks, symbol) || holds(kGoalMarks, symbol)) &&
           3 * counts_on_border_[index(symbol)] < border_cells_ + 3;
  }

  bool is_among(std::string_view characters, char symbol) const {
    return characters.find(symbols_.decode(symbol)) != std::string_view::npos;
  }
  bool is_usually_free(char symbol) const { return is_among(kUsuallyFree, symbol); }
  bool resembles_cases() const { return drawn_.has_size_line && holds(present_, '0'); }

  /// In another encoding, the bytes do not even show how many cells a row has.
  void check_encoding() const {
    const std::string stray = those([&](char symbol) { return is_among(kNotUtf8, symbol); });
    if (stray.empty()) return;
    const auto row =
        std::ranges::find_if(drawn_.rows, [&](const DrawnRow& each) { return holds(each.cells, stray[0]); });
    throw bad_input_at(name_, row->line, "this row is not UTF-8; save the file as UTF-8");
  }

  /// ASCII's own, and Unicode's blocks Box Drawing and Block Elements.
  bool draws_lines(char symbol) const {
    const std::string character = symbols_.decode(symbol);
    return holds("+-|=_", symbol) || (character.size() == 3 && character >= "\u2500" && character <= "\u259f");
  }

  /// In a drawing of lines, the symbol in the corner if it stands only on the points of a lattice, as o does in
  /// o---o---o. Otherwise empty.
  std::string posts() const {
    const char corner = symbol_at(drawn_.rows.front(), 0);
    const auto is_line = [&](char symbol) { return symbol != corner && draws_lines(symbol); };
    if (corner == ' ' || is_mark(corner) || !holds(present_, ' ') || those(is_line).empty()) return {};
    std::size_t row_step = 0;
    std::size_t col_step = 0;
    for (std::size_t row = 0; row < drawn_.rows.size(); ++row) {
      const std::string& cells = drawn_.rows[row].cells;
      for (std::size_t col = cells.find(corner); col != std::string::npos; col = cells.find(corner, col + 1)) {
        row_step = std::gcd(row_step, row);
        col_step = std::gcd(col_step, col);
      }
    }
    return row_step > 1 && col_step > 1 ? std::string(1, corner) : std::string();
  }

  /// Whether `walls` has the border to itself, but for a way in and a way out, and most of the rest hangs together.
  /// Scattered obstacles do not.
  bool encloses_a_maze(char walls) const {
    if (counts_on_border_[index(walls)] < border_cells_ - 2) return false;
    Grid grid(static_cast<int>(drawn_.rows.size()), static_cast<int>(drawn_.width));
    for_each_cell(grid, [&](Cell cell) {
      if (symbol_at(drawn_.rows[cell.row], cell.col) == walls) grid.set_wall(cell);
    });
    return 2 * OpenArea(grid).size() > free_cells_of(grid);
  }

  /// Some drawings have dots or zeros for walls. Against a symbol that is often a wall, that shows only where it leads
  /// from one side to another.
  bool may_be_ground(char odd, char usually_free) const {
    if (is_among(kUsuallyWalls, odd) || usually_free == ' ') return false;
    return (!holds(kOftenWalls, odd) || counts_on_border_[index(odd)] == 2) && encloses_a_maze(usually_free);
  }

  std::string evident_walls() const {
    const std::string cells = those([&](char symbol) { return !is_mark(symbol); });
    const auto is_odd = [&](char symbol) { return !is_mark(symbol) && !is_usually_free(symbol); };
    std::string odd = those([&](char symbol) { return is_odd(symbol) || holds(posts_, symbol); });
    if (odd.empty() && cells.size() < 2) return odd;
    if (odd.size() == 1 && cells.size() == 2 && may_be_ground(odd[0], cells[0] == odd[0] ? cells[1] : cells[0]))
      ask_for_walls(cells);
    if (odd.size() == 1 && (!holds(kDashes, odd[0]) || holds(present_, ' '))) return odd;
    const auto is_line = [&](char symbol) { return draws_lines(symbol) || holds(posts_, symbol); };
    if (odd.size() > 1 && odd.size() < cells.size() && std::ranges::all_of(odd, is_line)) {
      check_lines();
      return odd;
    }
    if (cells.size() == 2) {
      for (const auto& [wall, other] : {std::pair(cells[0], cells[1]), std::pair(cells[1], cells[0])}) {
        if (is_among(kUsuallyWalls, other) || (holds(kOftenWalls, other) && !is_among(kUsuallyWalls, wall))) continue;
        if (is_among(kUsuallyWalls, wall) || (!holds(kDashes, wall) && encloses_a_maze(wall))) return {wall};
      }
    }
    ask_for_walls(cells);
  }

  /// Throws for the drawings of lines whose gaps are not what they seem.
  void check_lines() const {
    if (!posts_.empty()) return;
    if (holds(present_, '_') && holds(present_, '|')) {
      throw BadInput(name_ +
                     ": this maze draws a cell and the wall below it in one character, _, which cannot be "
                     "imported; give each wall a character of its own");
    }
    // Dots may be the ground, or the corners and posts of lines that have spaces between them.
    const char corner = symbol_at(drawn_.rows.front(), 0);
    if (corner != ' ' && is_usually_free(corner) && holds(present_, ' ')) ask_for_walls(present_);
  }

  /// 0 for a wall. Empty for a symbol that nothing gives a cost.
  std::optional<double> cost_of(char symbol) const {
    if (holds(costs_.named(), symbol) || (drawn_.is_moving_ai_map && costs_.of(symbol))) return costs_.of(symbol);
    if (holds(walls_, symbol) || is_among(kUsuallyWalls, symbol)) return 0;
    if (drawn_.is_moving_ai_map) return std::nullopt;
    if (symbol >= '1' && symbol <= '9') return symbol - '0';
    return is_mark(symbol) || (is_usually_free(symbol) && symbol != '0') ? std::optional(1.0) : std::nullopt;
  }

  std::string walls_among_letters(bool others_are_free) const {
    if (others_are_free) return those([&](char symbol) { return costs_.of(symbol) == 0; });
    const std::string unknown = those([&](char symbol) { return !cost_of(symbol); });
    if (unknown.empty()) return those([&](char symbol) { return cost_of(symbol) == 0; });
    if (costs_.named().empty()) ask_for_walls(unknown);
    const auto row = std::ranges::find_if(
        drawn_.rows, [&](const DrawnRow& each) { return each.cells.find_first_of(unknown) != std::string::npos; });
    throw bad_input_at(name_, row->line, fmt::format("--costs gives no cost for {}; a wall's is 0", shown(unknown)));
  }

  /// It names no likely answer, since a wrong one would give a wrong length without any sign of it.
  [[noreturn]] void ask_for_walls(std::string_view doubtful) const {
    const bool has_digits = doubtful.find_first_of("23456789") != std::string_view::npos;
    const std::string question = fmt::format(
        "{}: it is not clear which of {} are walls; name them all with --wall CHARACTERS, or give {}", name_,
        shown(doubtful), has_digits ? "--keep-costs if the digits are costs" : "each a cost with --costs");
    // Lines of words are no grid, and other readers should not say that they may be one.
    const auto is_whole = [&](const DrawnRow& row) { return row.cells.size() == drawn_.width; };
    const bool is_grid =
        drawn_.rows.size() > 1 && 2 * std::ranges::count_if(drawn_.rows, is_whole) > std::ssize(drawn_.rows);
    if (drawn_.is_moving_ai_map || (is_grid && !resembles_cases())) throw UnclearWalls(question);
    throw BadInput(question);
  }

  void check_given_walls() const {
    if (present_.find_first_of(walls_) != std::string::npos) return;
    throw BadInput(fmt::format("{}: this file has none of the walls {}; its characters are {}", name_, shown(walls_),
                               shown(present_)));
  }

  /// A short row ends in free cells only where free cells are drawn as spaces.
  void check_row(const DrawnRow& row, bool is_table) const {
    if (is_table && holds(row.cells, ' ')) {
      throw bad_input_at(name_, row.line, "in a table of 0 and 1, this row has an empty cell or a stray space");
    }
    if (row.cells.size() == drawn_.width) return;
    const auto is_drawn_free = [&](char symbol) { return !holds(walls_, symbol) && !is_mark(symbol); };
    if (!is_table && (holds(present_, ' ') || std::ranges::none_of(present_, is_drawn_free))) return;
    const auto longest =
        std::ranges::find(drawn_.rows, drawn_.width, [](const DrawnRow& each) { return each.cells.size(); });
    throw bad_input_at(name_, row.line,
                       fmt::format("this row has {} cells, but that on line {} has {}", row.cells.size(), longest->line,
                                   drawn_.width));
  }

  void fill_in(ImportedGrid& imported) const {
    const bool has_costs = !costs_.named().empty();
    std::vector<double> costs;
    std::array<bool, 256> is_wall{};
    std::array<std::vector<Cell>*, 256> marks{};
    for (const char symbol : walls_) is_wall[index(symbol)] = true;
    for (const char symbol : those([&](char each) { return is_mark(each); })) {
      marks[index(symbol)] = holds(kStartMarks, symbol) ? &imported.start_marks : &imported.goal_marks;
    }
    for (int row = 0; row < imported.grid.rows(); ++row) {
      for (int col = 0; col < imported.grid.cols(); ++col) {
        const std::size_t symbol = index(symbol_at(drawn_.rows[row], col));
        if (is_wall[symbol]) imported.grid.set_wall({row, col});
        if (marks[symbol] != nullptr && marks[symbol]->size() < ImportedGrid::kMostMarks)
          marks[symbol]->push_back({row, col});
        if (has_costs) costs.push_back(cost_of(static_cast<char>(symbol)).value_or(1));
      }
    }
    if (has_costs) imported.grid.set_values(std::move(costs));
  }

  std::string name_;
  Symbols symbols_;
  std::string walls_;
  LetterCosts costs_;
  DrawnRows drawn_;
  std::string posts_;
  std::string present_;
  Counts counts_{};
  Counts counts_on_border_{};
  std::int64_t border_cells_ = 0;
};

}  // namespace

ImportedGrid read_drawing(TextInput input, const ImportOptions& options) {
  return DrawingReader(input, options).read();
}

}  // namespace gridbench
