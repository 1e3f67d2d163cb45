// Fills in report.html.
#include "harness/report/page/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/messages.hpp"
#include "harness/report/page/assets.hpp"
#include "harness/report/page/figures.hpp"
#include "harness/report/page/markup.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/summary.hpp"
#include "harness/report/tables.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

using mustache::data;
using mustache::list;
using mustache::object;

/// Mustache takes an empty string for true.
data unless_empty(const std::string& text) { return text.empty() ? data(false) : data(text); }

list facts_view(const std::vector<std::pair<std::string, std::string>>& facts) {
  list view;
  for (const auto& [name, value] : facts) view.emplace_back(object{{"name", name}, {"value", value}});
  return view;
}

data gallery_view(const Gallery& gallery, const Json& problems, const char* name) {
  const bool has_cards = std::ranges::any_of(problems, [&](const Json& problem) { return !problem[name].empty(); });
  return has_cards || !gallery.damage.empty() ? data("damage", unless_empty(gallery.damage)) : data(false);
}

/// A program has a letter for each test, and `words` says what each means.
Json verdicts_data(const Verdicts& verdicts) {
  constexpr std::size_t kMostTestsOnPage = 200;
  std::vector<std::string> tests = verdicts.tests;
  tests.resize(std::min(tests.size(), kMostTestsOnPage));
  Json programs = Json::array();
  Json words{{" ", "not run"}};
  for (const ProgramVerdicts& program : verdicts.programs) {
    std::string letters;
    for (const std::optional<Status>& status : std::span(program.statuses).first(tests.size())) {
      letters += verdict_letter(program, status);
      words.emplace(std::string(1, letters.back()), verdict_word(program, status));
    }
    programs.push_back({{"label", program.solver},
                        {"verdict", verdict_text(verdicts, program)},
                        {"passed", share_entry(program.passed, program.tests).text},
                        {"mostCpu", figure_entry(program.max_cpu_ns, duration_text).text},
                        {"letters", letters}});
  }
  const auto left_out = std::ssize(verdicts.tests) - std::ssize(tests);
  return {{"tests", tests},
          {"programs", std::move(programs)},
          {"words", std::move(words)},
          {"note", left_out > 0
                       ? fmt::format("The grid leaves out the last {}; runs.csv has all.", counted(left_out, "test"))
                       : ""}};
}

/// "1.5 µs" for "1.50 µs".
std::string without_final_zeros(std::string text) {
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", point + 1), text.size());
  const std::size_t last = text.find_last_not_of('0', end - 1);
  const std::size_t kept = last == point ? point : last + 1;
  return text.erase(kept, end - kept);
}

/// For each unit, the ticks that a log axis can have. An axis that spans more than a tick's `decades` does without it.
Json ticks_data() {
  Json ticks;
  const auto add = [&](const char* unit, double value, double decades, std::string (*text_of)(double)) {
    ticks[unit].push_back(
        {{"value", short_number(value)}, {"text", without_final_zeros(text_of(value))}, {"decades", decades}});
  };
  const auto add_decades = [&](const char* unit, int first, int last, std::string (*text_of)(double)) {
    for (int power = first; power <= last; ++power) {
      for (const double lead : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0})
        add(unit, lead * std::pow(10, power), lead == 1 ? 99 : lead == 2 || lead == 5 ? 3 : 0.9, text_of);
    }
  };
  add_decades("duration", 0, 12, duration_text);
  add_decades("factor", -7, 7, factor_text);
  add_decades("amount", -2, 11, amount_text);
  for (int power = 1; power < 40; ++power) {
    add("bytes", std::pow(2, power), power % 2 == 0 ? 99 : 3, bytes_text);
    for (const double lead : {1.25, 1.5}) add("bytes", lead * std::pow(2, power), 0.9, bytes_text);
  }
  return ticks;
}

/// Everything that the page's script shows. Its amount is bounded, whatever the size of the run.
Json page_data(const Results& results, const std::vector<Analysis>& analyses, const Galleries& galleries) {
  // This keeps the page under 2 MB, of which its scripts and styles take 0.27.
  constexpr std::size_t kBytesOfData = 1'620'000;
  Json page{{"machine", listed(machines_of(results.manifest))},
            {"ticks", ticks_data()},
            {"verdicts", verdicts_data(results.verdicts)}};
  Json& problems = page["problems"] = Json::array();
  for (const Analysis& analysis : analyses) problems.push_back(problem_data(analysis, results.manifest));
  add_instances(results, analyses, galleries, problems);
  std::size_t room = kBytesOfData - std::min(kBytesOfData, script_text(page).size());
  // Each problem takes its share of what those before it have left.
  const auto need_of = [](const Analysis& analysis) {
    return (analysis.sizes_in(analysis.whole).size() + analysis.families.size()) * analysis.results.solver_count();
  };
  std::size_t needs = 0;
  for (const Analysis& analysis : analyses) needs += need_of(analysis);
  for (std::size_t place = 0; place < analyses.size(); ++place) {
    const std::size_t need = need_of(analyses[place]);
    room -= std::min(room, add_standings(analyses[place], results.manifest, room * need / needs, problems[place]));
    needs -= need;
  }
  return page;
}

}  // namespace

std::string report_page(const Results& results, const std::vector<Analysis>& analyses, const Galleries& galleries,
                        const std::vector<std::string>& warnings) {
  const Json shown = page_data(results, analyses, galleries);
  list problems;
  for (const Analysis& analysis : analyses) {
    const std::size_t left_out = shown["problems"][problems.size()]["workloadsLeftOut"];
    // The script replaces the table, which is here for a reader who has none.
    problems.emplace_back(object{{"name", std::string(name_of(analysis.results.problem))},
                                 {"verdict", verdict_on(analysis)},
                                 {"left_out", left_out == 0 ? data(false) : data(std::to_string(left_out))},
                                 {"solver_table", table_html(solver_table(analysis))}});
  }
  return rendered_page(kPageTemplate, {{"started", results.manifest.started},
                                       {"machine", listed(machines_of(results.manifest))},
                                       {"command", shell_command(results.manifest.arguments)},
                                       {"no_results", std::string(kNoResults)},
                                       {"warnings", list_of(warnings)},
                                       {"problems", problems},
                                       {"has_verdicts", !results.verdicts.programs.empty()},
                                       {"failures", gallery_view(galleries.failures, shown["problems"], "failures")},
                                       {"slowest", gallery_view(galleries.slowest, shown["problems"], "slowest")},
                                       {"facts", facts_view(facts_of(results.manifest))},
                                       {"notes", list_of(notes_on(results))},
                                       {"page_data", script_text(shown)},
                                       {"chart_library", std::string(kChartLibrary)},
                                       {"script", std::string(kPageScript)}});
}

}  // namespace gridbench::report
