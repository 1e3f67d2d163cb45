// A table, and how it is laid out for a terminal, as CSV, in Markdown and in LaTeX.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench::report {

inline constexpr std::size_t kTerminalColumns = 100;

struct Table {
  struct Heading {
    std::string text;
    bool numeric = true;
  };
  struct Entry {
    std::string text;
    std::optional<double> sort_key = {};
    std::optional<std::size_t> solver = {};  ///< The one that it names, among its problem's.
  };

  std::vector<Heading> headings;
  std::vector<std::vector<Entry>> rows = {};
  std::string note = {};           ///< Goes below.
  std::string title = {};          ///< For a caption, where the layout has one.
  bool keeps_texts_whole = false;  ///< Even where that makes a line wider than a terminal.

  /// Drops each column that has no text in any row.
  void drop_empty_columns();
};

/// Indented, within kTerminalColumns. Columns that have no room go on in a table below, and very long texts lose their
/// middles.
std::string terminal_table(const Table& table);
/// Broken at spaces, within kTerminalColumns. `lead` opens the first line, and the others are indented as far.
std::string terminal_paragraph(std::string_view text, std::string_view lead = {}, bool keeps_words_whole = false);

/// With the sort key of each entry of a numeric column, in place of its text.
std::string csv_table(const Table& table);

std::string markdown_table(const Table& table);
/// `text` with nothing left in it that Markdown would act on.
std::string markdown_text(std::string_view text);

/// A `table` float.
std::string latex_table(const Table& table, std::string_view caption);

/// `text` with nothing left in it that LaTeX would act on.
std::string latex_text(std::string_view text);

}  // namespace gridbench::report
