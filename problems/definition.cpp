#include "problems/definition.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/custom/contents.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {

void Rules::impose_guarantees(Grid& grid, Cell start, Cell goal) const {
  grid.set_free(start);
  grid.set_free(goal);
}

ReadAnswer Rules::proven_answer(const Instance& instance, TextInput& /*proofs*/) const {
  return {std::nullopt, fmt::format("{} has no proofs", instance.problem.name())};
}

Answer Rules::best_shown(const Instance& instance, const Answer& valid, const Answer* best) const {
  return best != nullptr && cost(instance, *best) <= cost(instance, valid) ? *best : valid;
}

double Rules::magnitude(const Instance& /*instance*/, const Answer& answer) const {
  return static_cast<double>(answer.length);
}

std::int64_t number_in_ids(Problem problem) {
  constexpr std::array<Problem::Kind, 5> kNumbered{Problem::route, Problem::distance, Problem::escape, Problem::octile,
                                                   Problem::own};
  const auto* kind = std::ranges::find(kNumbered, problem.kind());
  if (kind != kNumbered.end()) return kind - kNumbered.begin();
  return static_cast<std::int64_t>(XXH3_64bits(problem.name().data(), problem.name().size()));
}

std::optional<std::string> size_objection(Problem problem, std::int64_t rows, std::int64_t cols) {
  const ProblemDefinition& definition = definition_of(problem);
  const Traits& traits = definition.traits;
  if (rows < 1 || cols < 1) return fmt::format("a grid needs at least one row and one column, not {}x{}", rows, cols);
  if (traits.square && rows != cols) return fmt::format("{} needs a square grid, not {}x{}", traits.name, rows, cols);
  if (traits.sides.largest < Grid::kMaxCells && std::max(rows, cols) > traits.sides.largest) {
    return fmt::format("{0}x{1} is past the limit of {2}x{2} for {3}", rows, cols, traits.sides.largest, traits.name);
  }
  if (std::min(rows, cols) < traits.sides.smallest) {
    return fmt::format("{} needs a side of at least {}, not {}", traits.name, traits.sides.smallest,
                       std::min(rows, cols));
  }
  for (const auto& [name, side, range] :
       {std::tuple("rows", rows, traits.rows), std::tuple("columns", cols, traits.cols)}) {
    if (const NumberRange allowed{range.smallest, range.largest};
        range.largest < Grid::kMaxCells && !allowed.holds(side))
      return fmt::format("the {} of {} must number {}, not {}", name, traits.name, allowed.in_words(), side);
  }
  if (rows > Grid::kMaxCells / cols) {
    return fmt::format("{}x{} is past the limit of {} cells", rows, cols, Grid::kMaxCells);
  }
  if (definition.input && definition.input->has_two_marks() &&
      (rows - 2 * traits.ring) * (cols - 2 * traits.ring) < 2) {
    return fmt::format("{}x{} has no room for the two marks of {}", rows, cols, traits.name);
  }
  for (const std::optional<Cell>& pin : {traits.start_at, traits.goal_at}) {
    if (!pin) continue;
    const Cell end = pinned_cell(*pin, static_cast<int>(rows), static_cast<int>(cols));
    if (std::min<std::int64_t>({end.row, end.col, rows - 1 - end.row, cols - 1 - end.col}) < traits.ring)
      return fmt::format("{}x{} has no room for an end of {} at [{}, {}]", rows, cols, traits.name, pin->row, pin->col);
  }
  return std::nullopt;
}

void check_size(Problem problem, std::int64_t rows, std::int64_t cols) {
  if (const auto objection = size_objection(problem, rows, cols)) throw BadInput(*objection);
}

std::pair<Cell, Cell> usual_ends(Problem problem, const Grid& grid) {
  const Traits& traits = traits_of(problem);
  if (traits.ends == Ends::none || traits.ends == Ends::sources) return {};
  const auto end_at = [&](Cell pin) {
    const Cell end = pinned_cell(pin, grid.rows(), grid.cols());
    return Cell{std::clamp(end.row, 0, grid.rows() - 1), std::clamp(end.col, 0, grid.cols() - 1)};
  };
  return {end_at(traits.start_at.value_or(Cell{traits.ring, traits.ring})),
          end_at(traits.goal_at.value_or(Cell{-1 - traits.ring, -1 - traits.ring}))};
}

Instance make_instance(Problem problem, Grid grid) {
  check_size(problem, grid.rows(), grid.cols());
  GridLayout::tighten_bounds(grid);
  const auto [start, goal] = usual_ends(problem, grid);
  Instance instance{problem, std::make_shared<const Grid>(std::move(grid)), start, goal};
  if (traits_of(problem).ends == Ends::sources) instance.sources = {Cell{}};
  return instance;
}

void impose_guarantees(Problem problem, Grid& grid, Cell start, Cell goal, std::span<const Cell> sources) {
  for (int depth = 0; depth < traits_of(problem).ring; ++depth) {
    for (int row = 0; row < grid.rows(); ++row) {
      for (const int col : {depth, grid.cols() - 1 - depth}) grid.set_wall({row, col});
    }
    for (int col = 0; col < grid.cols(); ++col) {
      for (const int row : {depth, grid.rows() - 1 - depth}) grid.set_wall({row, col});
    }
  }
  for (const Cell source : sources) grid.set_free(source);
  rules_of(problem).impose_guarantees(grid, start, goal);
}

bool fits_case_format(const Instance& instance) {
  const Grid& grid = *instance.grid;
  const Traits& traits = traits_of(instance.problem);
  const InputFormat& format = input_format_of(instance.problem);
  if (size_objection(instance.problem, grid.rows(), grid.cols())) return false;
  if (!std::ranges::all_of(instance.later_cases, fits_case_format)) return false;
  if (instance.problem == Problem::own && fault_in_contents(instance)) return false;
  if (traits.ends == Ends::sources) return true;
  if (traits.ends != Ends::anywhere)
    return usual_ends(instance.problem, grid) == std::pair(instance.start, instance.goal);
  const auto can_show = [&](Cell end, const std::string& mark) {
    const int depth = std::min({end.row, end.col, grid.rows() - 1 - end.row, grid.cols() - 1 - end.col});
    return depth >= traits.ring && (mark.empty() || grid.is_free(end));
  };
  return can_show(instance.start, format.start) && can_show(instance.goal, format.goal) &&
         !(format.has_two_marks() && instance.start == instance.goal);
}

std::string format_case(const Instance& instance) {
  const InputFormat& format = input_format_of(instance.problem);
  // Where a file must hold several cases, one that is to be tried alone is repeated.
  const int least = traits_of(instance.problem).cases_in_file.least;
  return format.format(least > 1 && instance.later_cases.empty() ? file_of(std::vector(least, instance)) : instance);
}

std::vector<Instance> cases_of(const Instance& instance) {
  std::vector<Instance> cases{
      {instance.problem, instance.grid, instance.start, instance.goal, instance.sources, instance.parameters}};
  cases.insert(cases.end(), instance.later_cases.begin(), instance.later_cases.end());
  return cases;
}

Instance file_of(std::vector<Instance> cases) {
  Instance file = std::move(cases.front());
  for (const Instance& later : std::span(cases).subspan(1))
    std::ranges::move(cases_of(later), std::back_inserter(file.later_cases));
  return file;
}

std::int64_t bulk_of(const Instance& instance) {
  std::int64_t bulk = instance.grid->cell_count();
  for (const std::vector<Parameters::Line>& list : instance.parameters.lists) bulk += std::ssize(list);
  for (const Instance& later : instance.later_cases) bulk += bulk_of(later);
  return bulk;
}

std::uint64_t hash_of(const Instance& instance) {
  const std::array ends{instance.start, instance.goal};
  const std::uint64_t hash = XXH3_64bits_withSeed(ends.data(), sizeof(ends), hash_of(*instance.grid));
  const std::span sources = instance.sources;
  return with_parameters_and_cases(
      sources.empty() ? hash : XXH3_64bits_withSeed(sources.data(), sources.size_bytes(), hash), instance);
}

std::uint64_t with_parameters_and_cases(std::uint64_t hash, const Instance& instance) {
  const auto stir = [&](const Parameters::Line& numbers) {
    hash = XXH3_64bits_withSeed(numbers.data(), std::span(numbers).size_bytes(), hash);
  };
  if (!instance.parameters.values.empty()) stir(instance.parameters.values);
  for (const std::vector<Parameters::Line>& list : instance.parameters.lists) {
    stir({std::ssize(list)});
    for (const Parameters::Line& line : list) stir(line);
  }
  for (const Instance& later : instance.later_cases) stir({static_cast<std::int64_t>(hash_of(later))});
  return hash;
}

Answer with_moves_to_draw(const Instance& instance, Answer answer) {
  constexpr std::int64_t kMostCellsToSearch = 1 << 22;
  const bool is_bare = answer.length > 0 && answer.moves.empty() && !replay_fault(instance, answer);
  if (!is_bare || instance.grid->cell_count() > kMostCellsToSearch) return answer;
  std::optional<Answer> verified = rules_of(instance.problem).verified_answer(instance);
  return verified && verified->length == answer.length ? std::move(*verified) : std::move(answer);
}

std::uint64_t hash_of(const Instance& instance, const Answer& answer) {
  if (!answer.field.empty()) return XXH3_64bits(answer.field.data(), std::span(answer.field).size_bytes());
  const std::string text = format_answer(instance, answer);
  return XXH3_64bits(text.data(), text.size());
}

ReadAnswer read_answer(const Instance& instance, std::string_view text) {
  ReadAnswer read = definition_of(instance.problem).answers.read(instance, text);
  if (!read.fault.empty()) read.fault += hint_at_zero_bytes(text);
  return read;
}

}  // namespace gridbench
