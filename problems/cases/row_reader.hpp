// Reads the rows of a case: a symbol or a number for each cell.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "problems/cases/input_format.hpp"
#include "problems/cases/line_window.hpp"

namespace gridbench {

class RowReader {
 public:
  /// What the lines before the grid have said.
  struct Heading {
    std::int64_t case_number;
    std::optional<std::int64_t> rows;
    std::optional<std::int64_t> cols;
    /// Whether the cells go on from the last of those lines. Then more may follow them.
    bool shares_line;
    /// A grid with a longer side is not read to its end.
    int largest_side;
  };

  RowReader(LineWindow& line, Problem problem);

  /// Throws BadInput with the place and the cause.
  Grid read(const Heading& heading);
  /// The marks in the last grid.
  std::optional<Cell> start() const { return start_; }
  std::optional<Cell> goal() const { return goal_; }

  /// The separators that mean nothing in a row.
  std::string_view padding() const { return padding_; }
  /// 0 unless all of `line` is cells.
  std::int64_t cells_in(std::string_view line) const;
  /// Whether `word` is made of the format's symbols.
  bool looks_like_cells(std::string_view word) const { return !format_.free.empty() && cells_in(word) > 0; }

 private:
  enum class Symbol { free, wall, start, goal };
  struct Token {
    Symbol symbol;
    std::size_t bytes;  ///< 0 where there is no cell.
    double value = 1;
  };

  Token token_at(std::string_view text) const;
  Token number_at(std::string_view text) const;
  bool go_to_row();
  bool read_packed_row();
  std::int64_t read_row(bool rest_may_follow);
  void add_cell(const Token& token, std::int64_t col);
  std::int64_t count_cells_left();
  [[noreturn]] void fail_row(std::int64_t cells) const;
  [[noreturn]] void fail_cell(std::int64_t col) const;
  [[noreturn]] void fail_in_case(const std::string& cause) const;

  LineWindow& line_;
  Problem problem_;
  const InputFormat& format_;
  std::string padding_;
  /// Whether the cells are 0 and 1 alone.
  bool is_binary_ = false;
  bool has_values_;
  /// By their first byte.
  std::array<std::vector<std::pair<std::string, Token>>, 256> symbols_;

  Heading heading_{};
  int row_ = 0;
  bool has_decimal_commas_ = false;
  std::string gathered_;
  std::vector<std::uint64_t> words_;
  std::vector<double> values_;
  std::optional<Cell> start_;
  std::optional<Cell> goal_;
};

}  // namespace gridbench
