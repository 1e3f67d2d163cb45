#include "harness/report/metric_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "harness/report/metrics.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// The name of a row or a column, after what it is sorted by.
using Label = std::pair<double, std::string>;

Label no_label() { return {std::numeric_limits<double>::infinity(), "none"}; }

/// Empty for a dimension that tells solvers apart, and not instances.
std::optional<Label> label_of_group(const std::string& dimension, const Group& group, bool is_ascii) {
  if (dimension == "family") return Label(0, family_text(group.workload));
  if (dimension == "size")
    return Label(group.cells(), fmt::format("{}{}{}", group.rows, is_ascii ? "x" : "×", group.cols));
  if (dimension == "density") {
    const std::optional<double> density = group.workload.density;
    return density ? Label(*density, fmt::format("{}", *density)) : no_label();
  }
  if (dimension != "bucket") return std::nullopt;
  const std::int64_t bucket = group.buckets.front();
  return bucket == Group::kNoBucket ? no_label() : Label(bucket, std::to_string(bucket));
}

class MetricTabulator {
 public:
  MetricTabulator(const Results& results, const MetricTableRequest& request)
      : manifest_(results.manifest), request_(request), varied_(varied_values(manifest_)) {
    for (const std::string& dimension : {request.rows, request.columns}) {
      if (varied_.contains(dimension)) varied_dimensions_.push_back(dimension);
      check_dimension(dimension, results);
    }
    if (request.rows == request.columns) throw BadInput(fmt::format("--rows and --columns are both {}", request.rows));
    std::vector<std::string> names;
    for (const Metric& metric : metrics_of(results.problems)) {
      if (metric.name == request.metric) metric_ = metric;
      names.push_back(metric.name);
    }
    if (metric_.name.empty())
      throw BadInput(
          fmt::format("unknown metric {}; this run has {}", in_quotes(request.metric), fmt::join(names, ", ")));
  }

  /// Reorders the problem's groups.
  void add(ProblemResults& problem) {
    const auto labels_of = [&](const Group& group) {
      return std::pair(of_group(request_.rows, group), of_group(request_.columns, group));
    };
    std::ranges::stable_sort(problem.groups, {}, labels_of);
    const std::vector<SeriesMember> members = series_by(varied_dimensions_, problem, manifest_);
    const Label problem_label(baselines_.size(), name_of(problem.problem));
    baselines_.push_back(problem.solvers[problem.baseline].label);
    for (auto first = problem.groups.begin(); first != problem.groups.end();) {
      const auto end = std::ranges::upper_bound(first, problem.groups.end(), labels_of(*first), {}, labels_of);
      const std::span<const Group> groups(std::exchange(first, end), end);
      const Standings standings = standings_on(groups, Speedups(groups), problem, manifest_.settings);
      for (std::size_t solver = 0; solver < members.size(); ++solver) {
        const Entry entry = marked_entry(standings.figures[solver], problem.solvers[solver]);
        if (entry.text.empty()) continue;
        const SeriesMember& member = members[solver];
        const Label column = label_of(request_.columns, groups.front(), member);
        const Label series = has_solver_dimension() ? Label() : series_label(member);
        entries_[{problem_label, series, label_of(request_.rows, groups.front(), member)}][column] = entry;
        columns_.insert(column);
      }
    }
  }

  Table finish() const {
    if (entries_.empty()) throw BadInput(fmt::format("no solver of this run has a figure for {}", metric_.name));
    Table table;
    std::vector<std::size_t> shown;
    const std::array<std::string, 3> headings{"problem", "solver", request_.rows};
    for (std::size_t part = 0; part < headings.size(); ++part) {
      const auto differs = [&](const auto& row) { return row.first[part] != entries_.begin()->first[part]; };
      if (part + 1 < headings.size() && std::ranges::none_of(entries_, differs)) continue;
      shown.push_back(part);
      table.headings.push_back({headings[part], false});
    }
    for (const Label& column : columns_) table.headings.push_back({column.second});
    for (const auto& [labels, entries] : entries_) {
      Entries& row = table.rows.emplace_back();
      for (const std::size_t part : shown) row.push_back({labels[part].second});
      for (const Label& column : columns_) row.push_back(entries.contains(column) ? entries.at(column) : Entry{});
    }
    table.title =
        fmt::format("The {}{}, by {} and {}.", metric_.title,
                    metric_.name == "speedup" ? " over " + listed(baselines_) : "", request_.rows, request_.columns);
    table.note = fmt::to_string(fmt::join(notes_, " "));
    return table;
  }

 private:
  void check_dimension(const std::string& dimension, const Results& results) const {
    std::vector<std::string> known{"solver", "family", "size", "density"};
    const auto has_buckets = [](const ProblemResults& problem) {
      return std::ranges::any_of(problem.groups,
                                 [](const Group& group) { return group.buckets.back() != Group::kNoBucket; });
    };
    if (std::ranges::any_of(results.problems, has_buckets)) known.emplace_back("bucket");
    for (const auto& [name, values] : varied_) known.push_back(name);
    if (std::ranges::count(known, dimension) == 0)
      throw BadInput(
          fmt::format("there is no {} to tabulate by; this run has {}", in_quotes(dimension), fmt::join(known, ", ")));
  }

  bool has_solver_dimension() const { return request_.rows == "solver" || request_.columns == "solver"; }

  /// A user's name wins.
  std::optional<Label> of_group(const std::string& dimension, const Group& group) const {
    return varied_.contains(dimension) ? std::nullopt : label_of_group(dimension, group, request_.has_ascii_sizes);
  }

  Label series_label(const SeriesMember& member) {
    return {series_places_.try_emplace(member.series, series_places_.size()).first->second, member.series};
  }

  Label label_of(const std::string& dimension, const Group& group, const SeriesMember& member) {
    if (const auto label = of_group(dimension, group)) return *label;
    if (!varied_.contains(dimension)) return series_label(member);
    if (!member.values.contains(dimension)) return no_label();
    const std::vector<std::string>& values = varied_.at(dimension);
    const auto value = std::ranges::find(values, member.values.at(dimension));
    return {value - values.begin(), *value};
  }

  Entry marked_entry(const SolverFigures& figures, const SolverFacts& facts) {
    Entry entry = metric_.entry_of(figures);
    if (entry.text.empty() && figures.is_partial() && figures.solved() == 0) return {"unsolved"};
    if (!entry.sort_key) return entry;
    const bool leaves_out =
        metric_.name == "speedup" ? figures.speedup.pairs < figures.totals.attempted() : figures.is_partial();
    if (leaves_out && metric_.name != "solved" && metric_.name != "par2") {
      entry.text += '*';
      notes_.insert("A star marks a figure that leaves out instances which were not solved.");
    }
    if (facts.disqualified) {
      entry.text += "†";
      notes_.insert(fmt::format("† {} gave a wrong answer or crashed in this run.", facts.label));
    }
    return entry;
  }

  const Manifest& manifest_;
  const MetricTableRequest& request_;
  std::map<std::string, std::vector<std::string>> varied_;
  std::vector<std::string> varied_dimensions_;
  Metric metric_;
  std::map<std::string, std::size_t> series_places_;
  /// By problem, series and row; then by column.
  std::map<std::array<Label, 3>, std::map<Label, Entry>> entries_;
  std::set<Label> columns_;
  std::vector<std::string> baselines_;
  std::set<std::string> notes_;
};

}  // namespace

Table metric_table(Results results, const MetricTableRequest& request) {
  MetricTabulator tabulator(results, request);
  for (ProblemResults& problem : results.problems) tabulator.add(problem);
  return tabulator.finish();
}

}  // namespace gridbench::report
