#include "harness/stress/shrinker.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "problems/custom/contents.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct Span {
  int begin = 0;
  int size = 0;

  int skipped(int index) const { return index < begin ? index : index + size; }
  /// Where `index` is once the span is gone. One inside it goes to the next after it.
  int closed_up(int index) const { return index < begin ? index : std::max(index - size, begin); }
};

Sketch without(Problem problem, const Sketch& sketch, Span rows, Span cols) {
  Sketch smaller{Grid(sketch.grid.rows() - rows.size, sketch.grid.cols() - cols.size)};
  for (int row = 0; row < smaller.grid.rows(); ++row) {
    for (int col = 0; col < smaller.grid.cols(); ++col) {
      const Cell old{rows.skipped(row), cols.skipped(col)};
      if (sketch.grid.has_values()) smaller.grid.set_value({row, col}, sketch.grid.value(old));
      if (!sketch.grid.is_free(old)) smaller.grid.set_wall({row, col});
    }
  }
  const auto moved = [&](Cell cell) {
    return Cell{std::min(rows.closed_up(cell.row), smaller.grid.rows() - 1),
                std::min(cols.closed_up(cell.col), smaller.grid.cols() - 1)};
  };
  smaller.start = moved(sketch.start);
  smaller.goal = moved(sketch.goal);
  for (const Cell source : sketch.sources) smaller.sources.push_back(moved(source));
  smaller.parameters = sketch.parameters;
  move_places(problem, smaller.parameters, moved);
  return smaller;
}

template <class Test>
std::vector<Cell> cells_where(const Grid& grid, const Test& holds) {
  std::vector<Cell> cells;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (holds(Cell{row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

std::vector<Cell> walls_of(const Grid& grid) {
  return cells_where(grid, [&](Cell cell) { return !grid.is_free(cell); });
}

/// The values, and then the numbers in the lists.
std::vector<std::int64_t*> each_number_of(Parameters& parameters) {
  std::vector<std::int64_t*> numbers;
  numbers.reserve(parameters.values.size());
  for (std::int64_t& value : parameters.values) numbers.push_back(&value);
  for (std::vector<Parameters::Line>& list : parameters.lists) {
    for (Parameters::Line& line : list) {
      for (std::int64_t& number : line) numbers.push_back(&number);
    }
  }
  return numbers;
}

/// Of a single case. Each step makes this less, so shrinking ends.
auto complexity_of(Instance instance) {
  const Grid& grid = *instance.grid;
  const double plainest = plainest_value(instance.problem);
  std::array<double, 4> of_values{};  // How many are not the plainest, not whole and not halves; and by how much.
  const bool is_plain = !grid.has_values() && plainest == 1;
  for (const Cell cell : cells_where(grid, [&](Cell each) { return !is_plain && grid.is_free(each); })) {
    const double value = grid.value(cell);
    of_values[0] += value != plainest ? 1 : 0;
    of_values[1] += value != std::floor(value) ? 1 : 0;
    of_values[2] += 2 * value != std::floor(2 * value) ? 1 : 0;
    of_values[3] += std::abs(value - plainest);
  }
  std::vector<std::uint64_t> sizes_of_numbers;
  for (const std::int64_t* number : each_number_of(instance.parameters))
    sizes_of_numbers.push_back(*number < 0 ? 0 - static_cast<std::uint64_t>(*number) : *number);
  return std::tuple(grid.cell_count(), sizes_of_numbers.size(), walls_of(grid).size(), instance.sources.size(),
                    of_values, sizes_of_numbers);
}

/// The ways to make a cost plainer, the boldest first.
constexpr std::array<double (*)(double), 5> kPlainerValues{
    [](double) { return 1.0; }, [](double value) { return std::ceil(value); },
    [](double value) { return std::max(std::floor(2 * value) / 2, 0.5); },
    [](double value) { return value >= 2 ? std::ceil(value / 2) : value; },
    [](double value) { return value >= 2 ? value - 1 : value; }};

/// Other numbers in cells go towards their plainest as a cost goes towards 1.
double made_plainer(Problem problem, double (*plainer)(double), double value) {
  if (traits_of(problem).has_values) return plainer(value);
  const double plainest = plainest_value(problem);
  return plainest + std::copysign(plainer(1 + std::abs(value - plainest)) - 1, value - plainest);
}

template <class Item>
std::vector<Item> without_items(std::vector<Item> items, Span span) {
  items.erase(items.begin() + span.begin, items.begin() + span.begin + span.size);
  return items;
}

/// Spans of `size` that cover a side.
std::vector<Span> spans_along(int side, int size) {
  std::vector<Span> spans;
  for (int begin = 0; begin < side; begin += size) spans.push_back({std::min(begin, side - size), size});
  return spans;
}

class Shrinker {
 public:
  Shrinker(Failure& failure, const Domain& domain, const ShrinkSettings& settings)
      : failure_(failure),
        domain_(domain),
        settings_(settings),
        cases_(cases_of(failure.smallest.instance)),
        measurers_(settings_for_verdicts(settings.limits)) {}

  void run() {
    for (bool shrank = true; shrank && !time_is_up();) {
      drop_cases();
      shrank = false;
      for (focus_ = 0; focus_ < cases_.size() && !time_is_up(); ++focus_) shrank = shrink_case() || shrank;
    }
    failure_.shrinking_was_cut_short = time_is_up();
  }

 private:
  /// For the case in focus.
  using Candidate = std::function<Sketch()>;
  /// Empty if it is no simpler.
  using FileCandidate = std::function<std::optional<Instance>()>;
  using Cut = std::pair<Span, Span>;

  const Instance& best() const { return cases_[focus_]; }
  const Grid& grid() const { return *best().grid; }
  Sketch sketch() const { return sketch_of(best()); }
  bool time_is_up() const { return interrupted() || seconds_since(start_ns_) >= settings_.seconds; }

  bool shrink_case() {
    bool shrank = drop_lines_of_lists();
    shrank = cut_lines() || shrank;
    shrank = drop_sources() || shrank;
    shrank = free_walls() || shrank;
    if (shrank) return true;
    shrank = lower_values();
    return lower_numbers() || shrank || cut_lines_and_lower() || cut_lines_and_flip();
  }

  /// Calls `drop` with spans that cover `count()` items: as large as they can be, and smaller whenever it fails.
  bool drop_spans(const std::function<int()>& count, const std::function<bool(const std::vector<Span>&)>& drop) {
    bool shrank = false;
    for (int size = count(); size > 0 && !time_is_up(); size = std::min(size, count())) {
      if (drop(spans_along(count(), size))) {
        shrank = true;
      } else {
        size /= 2;
      }
    }
    return shrank;
  }

  /// What is left over from one case shows in the next in any way, so here the kind of fault may change.
  void drop_cases() {
    const auto count = [&] { return static_cast<int>(cases_.size()); };
    drop_spans(count, [&](const std::vector<Span>& spans) {
      if (count() - spans.front().size < domain_.cases.least) return false;
      std::vector<FileCandidate> candidates;
      candidates.reserve(spans.size());
      for (const Span span : spans)
        candidates.emplace_back([this, span] { return file_of(without_items(cases_, span)); });
      return adopt_first_failing_file(candidates, /*keeps_fault=*/false);
    });
  }

  bool drop_lines_of_lists() {
    bool shrank = false;
    for (std::size_t list = 0; list < best().parameters.lists.size(); ++list) {
      const auto drop = [&](const std::vector<Span>& spans) {
        std::vector<Candidate> candidates;
        candidates.reserve(spans.size());
        for (const Span span : spans) {
          candidates.emplace_back([&, span] {
            Sketch shorter = sketch();
            shorter.parameters.lists[list] = without_items(std::move(shorter.parameters.lists[list]), span);
            return shorter;
          });
        }
        return adopt_first_failing(candidates);
      };
      shrank = drop_spans([&] { return static_cast<int>(best().parameters.lists[list].size()); }, drop) || shrank;
    }
    return shrank;
  }

  /// Bisects each value and each number of a list towards 0, or as near as its range goes.
  bool lower_numbers() {
    const auto numbers = [&] {
      Parameters parameters = best().parameters;
      std::vector<std::int64_t> copies;
      for (const std::int64_t* number : each_number_of(parameters)) copies.push_back(*number);
      return copies;
    };
    const auto adopt = [&](std::size_t place, std::int64_t lower) {
      const Candidate candidate = [&] {
        Sketch changed = sketch();
        *each_number_of(changed.parameters)[place] = lower;
        return changed;
      };
      return adopt_first_failing({candidate});
    };
    bool shrank = false;
    for (std::size_t place = 0; place < numbers().size() && !time_is_up(); ++place) {
      if (adopt(place, 0)) {
        shrank = true;
        continue;
      }
      // Steps that are powers of two keep the parity, on which a failure often rests.
      for (std::int64_t step = std::int64_t{1} << 62; step > 0 && place < numbers().size(); step /= 2) {
        const std::int64_t number = numbers()[place];
        if (number > step || number < -step)
          shrank = adopt(place, number > 0 ? number - step : number + step) || shrank;
      }
    }
    return shrank;
  }

  std::vector<Cut> cuts_of(int size) const {
    const auto spans = [&](int side, int least) {
      return side - size >= least ? spans_along(side, size) : std::vector<Span>();
    };
    const std::vector<Span> rows = spans(grid().rows(), domain_.smallest().rows);
    const std::vector<Span> cols = spans(grid().cols(), domain_.smallest().cols);
    std::vector<Cut> cuts;
    if (!traits_of(domain_.problem).square) {
      for (const Span span : rows) cuts.emplace_back(span, Span{});
      for (const Span span : cols) cuts.emplace_back(Span{}, span);
    }
    // A square must lose as many rows as columns, and so may a maze that fails only while it is square.
    constexpr std::size_t kMostPairs = 100;
    const bool every_pair = rows.size() * cols.size() <= kMostPairs;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t col = 0; col < cols.size(); ++col) {
        if (every_pair || row == col) cuts.emplace_back(rows[row], cols[col]);
      }
    }
    return cuts;
  }

  bool cut_lines() {
    // On a large grid, one place to cut is much like the next, and each try is slow.
    constexpr std::size_t kMostTries = 24;
    constexpr std::int64_t kCellsToTryEveryCut = 400;
    bool shrank = false;
    for (auto size = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(grid().rows(), grid().cols()))));
         size > 0;) {
      const std::vector<Cut> cuts = cuts_of(size);
      const std::size_t stride = grid().cell_count() <= kCellsToTryEveryCut ? 1 : cuts.size() / kMostTries + 1;
      std::vector<Candidate> candidates;
      for (std::size_t index = 0; index < cuts.size(); index += stride) {
        candidates.emplace_back(
            [this, cut = cuts[index]] { return without(domain_.problem, sketch(), cut.first, cut.second); });
      }
      if (adopt_first_failing(candidates)) {
        shrank = true;
      } else {
        size /= 2;
      }
    }
    return shrank;
  }

  bool drop_sources() {
    return change_groups([&] { return best().sources; },
                         [](Sketch& sketch, Cell source) { std::erase(sketch.sources, source); });
  }

  bool free_walls() {
    return change_groups([&] { return walls_of(grid()); },
                         [](Sketch& sketch, Cell wall) { sketch.grid.set_free(wall); });
  }

  /// Stops at the first way that works, since lines may then go that could not before.
  bool lower_values() {
    return std::ranges::any_of(kPlainerValues, [&](const auto plainer) {
      const auto lowered = [&](Cell cell) { return made_plainer(domain_.problem, plainer, grid().value(cell)); };
      const auto changes = [&](Cell cell) { return grid().is_free(cell) && lowered(cell) != grid().value(cell); };
      return change_groups([&] { return cells_where(grid(), changes); },
                           [&](Sketch& sketch, Cell cell) { sketch.grid.set_value(cell, lowered(cell)); });
    });
  }

  /// Tries `change` on all of `cells_left()`, then on each half of them, each quarter, and so on.
  bool change_groups(const std::function<std::vector<Cell>()>& cells_left,
                     const std::function<void(Sketch&, Cell)>& change) {
    bool shrank = false;
    std::vector<Cell> cells = cells_left();
    for (std::size_t size = cells.size(); size > 0 && !time_is_up();) {
      std::vector<Candidate> candidates;
      for (std::size_t begin = 0; begin < cells.size(); begin += size) {
        candidates.emplace_back([&, begin] {
          Sketch changed = sketch();
          for (std::size_t index = begin; index < std::min(begin + size, cells.size()); ++index)
            change(changed, cells[index]);
          return changed;
        });
      }
      if (adopt_first_failing(candidates)) {
        shrank = true;
        cells = cells_left();
      } else {
        size /= 2;
      }
    }
    return shrank;
  }

  /// A value such as a number of moves often has to fall with the size.
  bool cut_lines_and_lower() {
    constexpr std::int64_t kTooLarge = 100;
    if (grid().cell_count() > kTooLarge) return false;
    std::vector<Candidate> candidates;
    for (std::size_t value = 0; value < best().parameters.values.size(); ++value) {
      for (const Cut& cut : cuts_of(1)) {
        candidates.emplace_back([this, cut, value] {
          Sketch smaller = without(domain_.problem, sketch(), cut.first, cut.second);
          if (smaller.parameters.values[value] > 0) --smaller.parameters.values[value];
          return smaller;
        });
      }
    }
    return adopt_first_failing(candidates);
  }

  /// Where no cut alone keeps the failure, a cut and one changed cell often do. That is many tries, so it is only for
  /// a grid that is nearly small enough to read at a glance.
  bool cut_lines_and_flip() {
    constexpr std::int64_t kSmallEnough = 25;
    constexpr std::int64_t kTooLarge = 100;
    if (grid().cell_count() <= kSmallEnough || grid().cell_count() > kTooLarge) return false;
    std::vector<Candidate> candidates;
    for (const Cut& cut : cuts_of(1)) {
      const Sketch smaller = without(domain_.problem, sketch(), cut.first, cut.second);
      for (int index = 0; index < smaller.grid.cell_count(); ++index) {
        candidates.emplace_back([smaller, cell = Cell{index / smaller.grid.cols(), index % smaller.grid.cols()}] {
          Sketch flipped = smaller;
          flipped.grid.is_free(cell) ? flipped.grid.set_wall(cell) : flipped.grid.set_free(cell);
          return flipped;
        });
      }
    }
    constexpr std::size_t kMostTries = 300;
    Random random(hash_of(grid()));
    for (std::size_t index = candidates.size(); index > 1; --index)
      std::swap(candidates[index - 1], candidates[random.below(static_cast<int>(index))]);
    candidates.resize(std::min(candidates.size(), kMostTries));
    return adopt_first_failing(candidates);
  }

  bool adopt_first_failing(const std::vector<Candidate>& candidates) {
    const auto complexity = complexity_of(best());
    std::vector<FileCandidate> files;
    files.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
      files.emplace_back([&]() -> std::optional<Instance> {
        std::vector<Instance> cases = cases_;
        cases[focus_] = domain_.instance_of(candidate());
        return complexity_of(cases[focus_]) < complexity ? std::optional(file_of(std::move(cases))) : std::nullopt;
      });
    }
    return adopt_first_failing_file(files, /*keeps_fault=*/true);
  }

  bool adopt_first_failing_file(const std::vector<FileCandidate>& candidates, bool keeps_fault) {
    for (std::size_t next = 0; next < candidates.size() && !time_is_up();) {
      std::vector<Instance> round;
      while (next < candidates.size() && std::ssize(round) < settings_.threads && !time_is_up()) {
        std::optional<Instance> instance = candidates[next++]();
        if (instance && tried_.insert(hash_of(*instance)).second) round.push_back(std::move(*instance));
      }
      std::vector<std::optional<std::pair<SavedCase, Fault>>> failed(round.size());
      tbb::parallel_for(std::size_t{0}, round.size(), [&](std::size_t index) {
        stopping_others_on_failure([&] { failed[index] = same_failure_on(round[index], keeps_fault); });
      });
      for (std::size_t index = 0; index < round.size(); ++index) {
        if (!failed[index]) continue;
        std::tie(failure_.smallest, failure_.fault) = std::move(*failed[index]);
        cases_ = cases_of(failure_.smallest.instance);
        // So that the result does not depend on the number of threads.
        for (std::size_t later = index + 1; later < round.size(); ++later) tried_.erase(hash_of(round[later]));
        show_status(
            fmt::format("{} fails; shrunk to {}", failure_.smallest.solver, size_in_words(failure_.smallest.instance)));
        return true;
      }
    }
    return false;
  }

  std::optional<std::pair<SavedCase, Fault>> same_failure_on(const Instance& instance, bool keeps_fault) {
    if (!domain_.contains(instance)) return std::nullopt;
    MeasuredCase measured(instance, failure_.solvers.size(), failure_.found.instance_id);
    measurers_.local().measure(measured, failure_.solvers);
    const Judgement judgement = judge(measured, failure_.solvers, settings_.any_shortest);
    const Verdict& verdict = judgement.verdicts[failure_.place].back();
    if (verdict.status != failure_.found.status || (keeps_fault && verdict.fault != failure_.fault))
      return std::nullopt;
    return std::pair(saved_case_of(measured, failure_.solvers, judgement, failure_.place), verdict.fault);
  }

  Failure& failure_;
  const Domain& domain_;
  const ShrinkSettings& settings_;
  /// Those of the smallest failure so far, and which of them is being shrunk.
  std::vector<Instance> cases_;
  std::size_t focus_ = 0;
  std::int64_t start_ns_ = now_ns();
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::set<std::uint64_t> tried_;
};

}  // namespace

std::string size_in_words(const Instance& instance) {
  const std::vector<Instance> cases = cases_of(instance);
  const Grid& largest = *std::ranges::max_element(cases, {}, bulk_of)->grid;
  return fmt::format("{}{}x{}", cases.size() > 1 ? fmt::format("{} cases of up to ", cases.size()) : "", largest.rows(),
                     largest.cols());
}

Failure failure_in(const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement,
                   std::size_t place) {
  const SavedCase saved = saved_case_of(measured, solvers, judgement, place);
  // If one of the problem's own witnesses is the one that is wrong, only the other solvers can show it.
  const bool needs_others = !judgement.best_is_verified && !solvers[place].is_external();
  return {needs_others ? solvers : Solvers{solvers[place]}, needs_others ? place : 0,
          judgement.verdicts[place].back().fault, saved, saved};
}

MeasureSettings settings_for_verdicts(const Limits& limits) {
  return {.method = {limits, false}, .ask_reference = AskReference::always};
}

void shrink(Failure& failure, Domain domain, const ShrinkSettings& settings) {
  domain.solvable_only = rules_of(domain.problem).is_solvable(failure.smallest.instance);
  with_threads(settings.threads, [&] { Shrinker(failure, domain, settings).run(); });
  show_status("");
}

}  // namespace gridbench
