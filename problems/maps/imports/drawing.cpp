#include "problems/maps/imports/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/messages.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/maps/imports/drawn_rows.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {
namespace {

/// Spaces of three widths, dots, zero and light squares.
constexpr std::string_view kUsuallyFree = " \u00a0\u3000.·0░□⬜";

bool holds(std::string_view text, char symbol) { return text.find(symbol) != std::string_view::npos; }

class DrawingReader {
 public:
  DrawingReader(TextInput& input, const std::optional<std::string>& walls)
      : name_(input.name()),
        walls_(symbols_.encode(walls.value_or(""))),
        drawn_(read_drawn_rows(input, symbols_, walls_)) {
    if (const auto objection = size_objection(Problem::route, std::ssize(drawn_.rows), drawn_.width)) {
      throw BadInput(fmt::format("{}: {}", name_, *objection));
    }
    count_symbols();
    if (walls) {
      check_given_walls();
    } else {
      walls_ = drawn_.is_moving_ai_map ? no_walls_beyond_terrain() : evident_walls();
    }
    if (drawn_.is_moving_ai_map) walls_ += kWallTerrain;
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
    imported.resembles_cases = drawn_.has_size_line && holds(present_, '0');
    imported.notes = drawn_.notes;
    const std::string walls = those([&](char symbol) { return holds(walls_, symbol); });
    const std::string others = those([&](char symbol) { return !holds(walls_, symbol); });
    imported.notes.push_back(fmt::format("walls: {}; free: {}", shown(walls), shown(others)));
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
    if (drawn_.is_moving_ai_map || holds(walls_, symbol)) return false;
    return (holds(kStartMarks, symbol) || holds(kGoalMarks, symbol)) &&
           3 * counts_on_border_[index(symbol)] < border_cells_ + 3;
  }

  bool is_usually_free(char symbol) const {
    const std::string character = symbols_.decode(symbol);
    const bool is_stray_byte = index(symbol) >= 128 && character.size() == 1;
    return !is_stray_byte && kUsuallyFree.find(character) != std::string_view::npos;
  }

  /// ASCII's own, and Unicode's blocks Box Drawing and Block Elements.
  bool draws_lines(char symbol) const {
    const std::string character = symbols_.decode(symbol);
    return holds("+-|", symbol) || (character.size() == 3 && character >= "\u2500" && character <= "\u259f");
  }

  std::string evident_walls() const {
    const std::string cells = those([&](char symbol) { return !is_mark(symbol); });
    std::string odd = those([&](char symbol) { return !is_mark(symbol) && !is_usually_free(symbol); });
    if (odd.size() == 1 || (odd.empty() && cells.size() < 2)) return odd;
    if (!odd.empty() && std::ranges::all_of(odd, [&](char symbol) { return draws_lines(symbol); })) return odd;
    const char commonest =
        std::ranges::max(odd.empty() ? cells : odd, {}, [&](char symbol) { return counts_on_border_[index(symbol)]; });
    // Of two symbols, the one that has the border to itself, but for a way in and a way out.
    if (cells.size() == 2 && counts_on_border_[index(commonest)] >= border_cells_ - 2) return {commonest};
    ask_for_walls(odd.empty() ? cells : odd, {commonest});
  }

  std::string no_walls_beyond_terrain() const {
    const std::string odd =
        those([](char symbol) { return !holds(kFreeTerrain, symbol) && !holds(kWallTerrain, symbol); });
    if (odd.empty()) return {};
    ask_for_walls(odd, odd);
  }

  [[noreturn]] void ask_for_walls(std::string_view doubtful, const std::string& likely) const {
    const std::string characters = symbols_.decode(likely);
    throw UnclearWalls(fmt::format("{}: it is not clear which of {} are walls; name them, as in --wall {}", name_,
                                   shown(doubtful), shell_command({characters})),
                       characters);
  }

  void check_given_walls() const {
    if (drawn_.is_moving_ai_map || present_.find_first_of(walls_) != std::string::npos) return;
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
        if (marks[symbol] != nullptr && marks[symbol]->size() < 2) marks[symbol]->push_back({row, col});
      }
    }
  }

  std::string name_;
  Symbols symbols_;
  std::string walls_;
  DrawnRows drawn_;
  std::string present_;
  Counts counts_{};
  Counts counts_on_border_{};
  std::int64_t border_cells_ = 0;
};

}  // namespace

ImportedGrid read_drawing(TextInput input, const std::optional<std::string>& walls) {
  return DrawingReader(input, walls).read();
}

}  // namespace gridbench
