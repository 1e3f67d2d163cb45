#include "harness/report/table.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <set>
#include <utility>
#include "base/text.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/csv.hpp"

namespace gridbench::report {
namespace {

constexpr std::string_view kGap = "  ";
constexpr std::size_t kNarrowestText = 8;
/// A table is parted before a text is cut to less than this.
constexpr std::size_t kWidthWorthKeeping = 24;

/// fmt knows which characters take two columns, and shows it in how much it pads.
std::size_t width_of(std::string_view text) {
  const std::size_t room = 2 * text.size() + 1;
  return room + text.size() - fmt::formatted_size("{:<{}}", text, room);
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// Names often differ only at their ends, as `beam:width=64` and `beam:width=512` do.
std::string without_middle(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  for (std::size_t kept = std::min(text.size() / 2, 2 * width);; --kept) {
    std::size_t head_end = kept;
    std::size_t tail_begin = text.size() - kept;
    while (head_end > 0 && continues_character(text[head_end])) --head_end;
    while (tail_begin < text.size() && continues_character(text[tail_begin])) ++tail_begin;
    std::string shorter = fmt::format("{}…{}", text.substr(0, head_end), text.substr(tail_begin));
    if (kept == 0 || width_of(shorter) <= width) return shorter;
  }
}

using Lines = std::vector<std::vector<std::string>>;

/// The headings, then the rows.
Lines texts_of(const Table& table, std::string (*escape)(std::string_view)) {
  Lines lines(1);
  for (const Table::Heading& heading : table.headings) lines.back().push_back(escape(heading.text));
  for (const auto& row : table.rows) {
    lines.emplace_back();
    for (const Table::Entry& entry : row) lines.back().push_back(escape(entry.text));
  }
  return lines;
}

std::vector<std::size_t> fitting_widths(const Table& table, const Lines& lines) {
  std::vector<std::size_t> widths(table.headings.size());
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(line[column]));
    }
  }
  if (table.keeps_texts_whole) return widths;
  for (std::size_t& width : widths) width = std::min(width, kTerminalColumns);
  while (std::reduce(widths.begin(), widths.end(), widths.size() * kGap.size()) > kTerminalColumns) {
    std::size_t* widest = nullptr;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (table.headings[column].numeric || widths[column] <= kNarrowestText) continue;
      if (widest == nullptr || widths[column] > *widest) widest = &widths[column];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

/// The least width at which the column's different texts still look different, if a line has room for that.
std::size_t width_that_tells_apart(const Lines& lines, std::size_t column) {
  const auto different_at = [&](std::size_t width) {
    std::set<std::string> texts;
    for (const auto& line : lines) texts.insert(without_middle(line[column], width));
    return texts.size();
  };
  const std::size_t most = different_at(kTerminalColumns);
  std::size_t width = kWidthWorthKeeping;
  while (different_at(width) < most) ++width;
  return width;
}

/// The columns that fit, and the others. Both have the texts that open the rows. Empty if there is nothing to part.
std::optional<std::pair<Table, Table>> parted_to_fit(const Table& table) {
  const Lines lines = texts_of(table, on_one_line);
  const auto opening = std::ranges::find(table.headings, true, &Table::Heading::numeric) - table.headings.begin();
  std::size_t used = 0;
  std::ptrdiff_t fitting = 0;
  for (; fitting < std::ssize(table.headings); ++fitting) {
    std::size_t width = 0;
    for (const auto& line : lines) width = std::max(width, width_of(line[fitting]));
    if (!table.headings[fitting].numeric && !table.keeps_texts_whole)
      width = std::min(width, width_that_tells_apart(lines, fitting));
    used += kGap.size() + width;
    if (used > kTerminalColumns && fitting > opening) break;
  }
  if (fitting == std::ssize(table.headings)) return std::nullopt;
  std::pair parts(table, table);
  auto& [first, second] = parts;
  first.note.clear();
  first.headings.resize(fitting);
  for (auto& row : first.rows) row.resize(fitting);
  second.headings.erase(second.headings.begin() + opening, second.headings.begin() + fitting);
  for (auto& row : second.rows) row.erase(row.begin() + opening, row.begin() + fitting);
  std::erase_if(second.rows, [&](const auto& row) {
    return std::all_of(row.begin() + opening, row.end(), [](const Table::Entry& entry) { return entry.text.empty(); });
  });
  return parts;
}

/// Brackets and stars are braced, since after a line's end they would be its options.
constexpr auto kLatexSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\\", R"(\textbackslash{})"},
                                                                  {"{", R"(\{)"},
                                                                  {"}", R"(\})"},
                                                                  {"$", R"(\$)"},
                                                                  {"&", R"(\&)"},
                                                                  {"#", R"(\#)"},
                                                                  {"%", R"(\%)"},
                                                                  {"_", R"(\_)"},
                                                                  {"^", R"(\textasciicircum{})"},
                                                                  {"~", R"(\textasciitilde{})"},
                                                                  {"<", R"(\textless{})"},
                                                                  {">", R"(\textgreater{})"},
                                                                  {"|", R"(\textbar{})"},
                                                                  {"[", "{[}"},
                                                                  {"]", "{]}"},
                                                                  {"*", "{*}"},
                                                                  {"--", "-{}-"},
                                                                  {"×", R"($\times$)"},
                                                                  {"÷", R"($\div$)"},
                                                                  {"µ", R"($\mu$)"},
                                                                  {"†", R"(\dag{})"},
                                                                  {"∞", R"($\infty$)"},
                                                                  {"–", "--"}});

/// A growth such as "n^1.50" becomes a power.
std::string latex_figure(const std::string& text) {
  return text.starts_with("n^") ? fmt::format("$n^{{{}}}$", text.substr(2)) : latex_text(text);
}

}  // namespace

void Table::drop_empty_columns() {
  for (auto column = std::ssize(headings) - 1; column >= 0; --column) {
    if (!std::ranges::all_of(rows, [&](const auto& row) { return row[column].text.empty(); })) continue;
    headings.erase(headings.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
}

std::string terminal_table(const Table& table) {
  if (const auto parts = parted_to_fit(table))
    return terminal_table(parts->first) + '\n' + terminal_table(parts->second);
  const Lines lines = texts_of(table, on_one_line);
  const std::vector<std::size_t> widths = fitting_widths(table, lines);
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      text += kGap;
      text += table.headings[column].numeric
                  ? fmt::format("{:>{}}", line[column], widths[column])
                  : fmt::format("{:<{}}", without_middle(line[column], widths[column]), widths[column]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return table.note.empty() ? text : text + terminal_paragraph(table.note, kGap, table.keeps_texts_whole);
}

std::string terminal_paragraph(std::string_view text, std::string_view lead, bool keeps_words_whole) {
  const std::string flat = on_one_line(text);
  const std::size_t room = kTerminalColumns - lead.size();
  std::string lines(lead);
  std::size_t used = 0;
  for (const std::string_view whole_word : split(flat, " ")) {
    const std::string word = keeps_words_whole ? std::string(whole_word) : without_middle(whole_word, room);
    if (used > 0 && used + 1 + width_of(word) > room) {
      lines += '\n' + std::string(lead.size(), ' ');
      used = 0;
    }
    if (used++ > 0) lines += ' ';
    lines += word;
    used += width_of(word);
  }
  return lines + '\n';
}

std::string csv_table(const Table& table) {
  Lines lines = texts_of(table, csv_text);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
      const std::optional<double> value = table.rows[row][column].sort_key;
      if (table.headings[column].numeric) lines[row + 1][column] = value ? fmt::format("{:.10g}", *value) : "";
    }
  }
  std::string text;
  for (const auto& line : lines) text += fmt::format("{}{}", fmt::join(line, ","), kCsvLineEnd);
  return text;
}

std::string markdown_table(const Table& table) {
  Lines lines = texts_of(table, markdown_text);
  auto& rule = *lines.emplace(lines.begin() + 1);
  for (const Table::Heading& heading : table.headings) rule.emplace_back(heading.numeric ? "---:" : "---");
  std::string text;
  for (const auto& line : lines) {
    for (const std::string& entry : line) text += "| " + entry + " ";
    text += "|\n";
  }
  return table.note.empty() ? text : text + "\n" + markdown_text(table.note) + "\n";
}

std::string markdown_text(std::string_view text) {
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::size_t index = 0; index < line.size(); ++index) {
    // Brackets stay as they are, for the sake of intervals. Without a parenthesis after them they make no link.
    const bool may_open_link = line[index] == '(' && index > 0 && line[index - 1] == ']';
    const bool opens_block = index == 0 && std::ispunct(static_cast<unsigned char>(line[index])) != 0;
    if (may_open_link || opens_block || std::string_view("\\`*_<>|&~$").find(line[index]) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += line[index];
  }
  return escaped;
}

std::string latex_text(std::string_view text) {
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* special =
        std::ranges::find_if(kLatexSpellings, [&](const auto& spelling) { return rest.starts_with(spelling.first); });
    const bool is_plain = special == kLatexSpellings.end();
    escaped += is_plain ? rest.substr(0, 1) : special->second;
    rest.remove_prefix(is_plain ? 1 : special->first.size());
  }
  return escaped;
}

std::string latex_table(const Table& table, std::string_view caption) {
  std::string alignments;
  std::string lines = "    \\toprule\n";
  for (const Table::Heading& heading : table.headings) {
    lines += (alignments.empty() ? "    " : " & ") + latex_text(heading.text);
    alignments += heading.numeric ? 'r' : 'l';
  }
  lines += " \\\\\n    \\midrule\n";
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      lines += column == 0 ? "    " : " & ";
      lines += table.headings[column].numeric ? latex_figure(row[column].text) : latex_text(row[column].text);
    }
    lines += " \\\\\n";
  }
  return fmt::format(
      "\\begin{{table}}[htbp]\n  \\centering\\small\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{}}}\n{}    "
      "\\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n",
      latex_text(table.note.empty() ? std::string(caption) : fmt::format("{} {}", caption, table.note)), alignments,
      lines);
}

}  // namespace gridbench::report
