#include "harness/report/summary.hpp"

#include <fmt/core.h>

#include "harness/report/sentences.hpp"
#include "harness/report/table.hpp"
#include "harness/report/tables.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// How much of the longer tables a kind of text has room for.
struct Room {
  std::size_t rows = 0;
  std::size_t bucket_bands = 0;
  std::size_t tests = 0;
};
constexpr Room kRoomInTerminal{24, 6, 4};
constexpr Room kRoomInMarkdown{100, 10, 100};
constexpr Room kRoomInLatex{40, 6};

/// The tables that have something to say. Winners are left out where they would repeat the first table.
std::vector<Table> tables_for(const Analysis& analysis, Room room) {
  std::vector<Table> tables{solver_table(analysis), counter_table(analysis, analysis.whole),
                            quality_table(analysis, analysis.whole)};
  for (Table& table : index_tables(analysis, analysis.whole, room.rows)) tables.push_back(std::move(table));
  for (Table& table : bucket_tables(analysis, room.bucket_bands)) tables.push_back(std::move(table));
  if (analysis.results.groups.size() > 1) tables.push_back(winner_table(analysis, room.rows));
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  for (Table& table : tables) table.drop_empty_columns();
  return tables;
}

/// Speed-ups are an aside to a teacher, and are left to the report.
std::string terminal_grades(const Results& results) {
  std::string text = terminal_table(verdict_table(results.verdicts, kRoomInTerminal.tests));
  for (const std::string& warning : warnings_on_missing_rows(results)) text += terminal_paragraph(warning, "warning: ");
  return text;
}

}  // namespace

std::string terminal_summary(const Results& results, const std::vector<Analysis>& analyses,
                             const std::vector<std::string>& warnings) {
  if (!results.verdicts.programs.empty()) return terminal_grades(results);
  std::string text = analyses.empty() ? terminal_paragraph(kNoResults) : "";
  for (const Analysis& analysis : analyses) {
    text += terminal_paragraph(verdict_on(analysis), fmt::format("{}: ", name_of(analysis.results.problem))) + '\n';
    for (const Table& table : tables_for(analysis, kRoomInTerminal)) text += terminal_table(table) + '\n';
    text += terminal_paragraph(checks_on(analysis), "  ") + '\n';
  }
  for (const std::string& note : notes_on(results)) text += terminal_paragraph(note);
  for (const std::string& warning : warnings) text += terminal_paragraph(warning, "warning: ");
  return text;
}

std::string markdown_summary(const Results& results, const std::vector<Analysis>& analyses,
                             const std::vector<std::string>& warnings) {
  std::string text = "# gridbench results\n";
  const auto add_block = [&](const std::string& block) { text += '\n' + block + (block.ends_with('\n') ? "" : "\n"); };
  if (analyses.empty()) add_block(std::string(kNoResults));
  for (const std::string& warning : warnings) add_block("> **Warning.** " + markdown_text(warning));
  if (!results.verdicts.programs.empty()) {
    add_block("## Verdicts");
    add_block(markdown_table(verdict_table(results.verdicts, kRoomInMarkdown.tests)));
  }
  for (const Analysis& analysis : analyses) {
    add_block(fmt::format("## {}", name_of(analysis.results.problem)));
    add_block(markdown_text(verdict_on(analysis)));
    for (const Table& table : tables_for(analysis, kRoomInMarkdown)) add_block(markdown_table(table));
    add_block(markdown_text(checks_on(analysis)));
  }
  add_block("## The run");
  text += '\n';
  for (const auto& [name, value] : facts_of(results.manifest))
    text += fmt::format("- {}: {}\n", name, markdown_text(value));
  for (const std::string& note : notes_on(results)) add_block(markdown_text(note));
  return text;
}

std::string latex_summary(const std::vector<Analysis>& analyses, const std::vector<std::string>& warnings) {
  std::string text = "% The tables of a gridbench run. They need \\usepackage{booktabs}.\n";
  for (const std::string& warning : warnings) text += "% Warning: " + on_one_line(warning) + '\n';
  for (const Analysis& analysis : analyses) {
    for (const Table& table : tables_for(analysis, kRoomInLatex)) {
      text += '\n' + latex_table(table, fmt::format("{}: {}.", name_of(analysis.results.problem), table.title));
    }
  }
  return text;
}

}  // namespace gridbench::report
