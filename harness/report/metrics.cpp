#include "harness/report/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace gridbench::report {
namespace {

using OfSolver = const SolverFigures&;

std::string growth_text(double exponent) { return fmt::format("n^{:.2f}", exponent); }

/// Marks the letters of the solver's label that came from the placeholder of the record's series.
void mark_value(const VariedRecord& record, std::vector<bool>& is_value) {
  const std::string placeholder = "{" + record.name + "}";
  std::size_t place = 0;
  for (std::string_view rest = record.series; !rest.empty();) {
    const bool is_placeholder = rest.starts_with(placeholder);
    const std::size_t end = std::min(place + (is_placeholder ? record.value.size() : 1), is_value.size());
    for (; place < end; ++place) is_value[place] = is_value[place] || is_placeholder;
    rest.remove_prefix(is_placeholder ? placeholder.size() : 1);
  }
}

/// Without the marked letters. An option that has lost its value keeps its name only if `keeps_options`.
std::string without_values(const std::string& label, const std::vector<bool>& is_value, bool keeps_options) {
  std::string rest;
  for (std::size_t place = 0; place < label.size(); ++place) {
    if (!is_value[place]) {
      rest += label[place];
    } else if (place > 0 && !is_value[place - 1] && rest.ends_with('=')) {
      const std::size_t option = rest.rfind(':');
      rest.resize(keeps_options || option == std::string::npos ? rest.size() - 1 : option);
    }
  }
  const std::string_view name = trimmed(rest, " -_");
  return name.empty() ? "solver" : std::string(name);
}

}  // namespace

Entry figure_entry(std::optional<double> value, std::string (*text_of)(double)) {
  return value ? Entry{text_of(*value), value} : Entry{};
}

Entry share_entry(std::int64_t part, std::int64_t whole) {
  return {count_text(part) + "/" + count_text(whole), static_cast<double>(part) / static_cast<double>(whole)};
}

const std::vector<Metric>& usual_metrics() {
  static const std::vector<Metric> kMetrics{
      {"time", "median", "median time", "duration",
       [](OfSolver of) { return figure_entry(of.median_ns, duration_text); }},
      {"speedup", "speed-up", "speed-up", "factor",
       [](OfSolver of) { return of.speedup.pairs > 0 ? figure_entry(of.speedup.value, factor_text) : Entry{}; }},
      {"expanded", "expanded", "mean nodes expanded", "amount",
       [](OfSolver of) { return figure_entry(of.totals.solved.expanded.mean(), amount_text); }},
      {"suboptimality", "suboptimality", "mean cost over the optimum", "plain",
       [](OfSolver of) { return figure_entry(of.suboptimality, suboptimality_text); }},
      {"solved", "solved", "instances solved", "share",
       [](OfSolver of) {
         if (of.totals.attempted() > 0) return share_entry(of.solved(), of.totals.attempted());
         return Entry{of.totals.instances() > 0 ? "unsupported" : ""};
       }},
      {"memory", "peak memory", "peak memory", "bytes",
       [](OfSolver of) { return figure_entry(of.totals.peak_bytes.largest(), bytes_text); }},
      {"mean", "mean", "mean time", "duration",
       [](OfSolver of) { return figure_entry(of.totals.solved.wall_ns.mean(), duration_text); }},
      {"p95", "p95", "95th percentile of time", "duration",
       [](OfSolver of) { return figure_entry(of.p95_ns, duration_text); }},
      {"par2", "PAR-2", "PAR-2 time", "duration", [](OfSolver of) { return figure_entry(of.par2_ns, duration_text); }},
      {"growth", "growth", "growth of time with n cells", "plain",
       [](OfSolver of) { return figure_entry(of.growth_exponent, growth_text); }},
      {"index-time", "build", "time to build the index", "duration",
       [](OfSolver of) { return figure_entry(of.totals.index_ns.mean(), duration_text); }},
      {"index-size", "size", "size of the index", "bytes",
       [](OfSolver of) { return figure_entry(of.totals.index_bytes.mean(), bytes_text); }}};
  return kMetrics;
}

const Metric& usual_metric(std::string_view name) { return *std::ranges::find(usual_metrics(), name, &Metric::name); }

std::vector<Metric> metrics_of(std::span<const ProblemResults> problems) {
  std::vector<Metric> metrics = usual_metrics();
  for (const std::string& counter : counters_in(problems)) {
    const bool is_taken = std::ranges::count(metrics, counter, &Metric::name) > 0;
    metrics.push_back(
        {is_taken ? "count_" + counter : counter, counter, "mean " + counter, "amount", [counter](OfSolver of) {
           const auto total = of.totals.counters.find(counter);
           return total == of.totals.counters.end() ? Entry{} : figure_entry(total->second.mean(), amount_text);
         }});
  }
  return metrics;
}

std::vector<SeriesMember> series_by(std::span<const std::string> names, const ProblemResults& problem,
                                    const Manifest& manifest) {
  std::vector<SeriesMember> members(problem.solver_count());
  std::vector<std::string> full_names;
  std::map<std::string, std::set<std::string>> full_names_by_series;
  for (std::size_t solver = 0; solver < members.size(); ++solver) {
    const std::string& label = problem.solvers[solver].label;
    std::vector<bool> is_value(label.size());
    for (const VariedRecord& record : manifest.varied) {
      if (record.solver != label || std::ranges::count(names, record.name) == 0) continue;
      members[solver].values[record.name] = record.value;
      mark_value(record, is_value);
    }
    const bool is_varied = !members[solver].values.empty();
    members[solver].series = is_varied ? without_values(label, is_value, false) : label;
    full_names.push_back(is_varied ? without_values(label, is_value, true) : label);
    full_names_by_series[members[solver].series].insert(full_names.back());
  }
  std::set<std::pair<std::string, std::map<std::string, std::string>>> taken;
  for (std::size_t solver = 0; solver < members.size(); ++solver) {
    SeriesMember& member = members[solver];
    if (full_names_by_series[member.series].size() > 1) member.series = full_names[solver];
    // `a-{w}` and `a_{w}` are two series.
    while (!taken.emplace(member.series, member.values).second) member.series += '\'';
  }
  return members;
}

std::map<std::string, std::vector<std::string>> varied_values(const Manifest& manifest) {
  std::map<std::string, std::vector<std::string>> varied;
  for (const VariedRecord& record : manifest.varied) {
    std::vector<std::string>& values = varied[record.name];
    if (std::ranges::count(values, record.value) == 0) values.push_back(record.value);
  }
  return varied;
}

}  // namespace gridbench::report
