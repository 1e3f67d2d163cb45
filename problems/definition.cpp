#include "problems/definition.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/utf8.hpp"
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
  if (rows > Grid::kMaxCells / cols) {
    return fmt::format("{}x{} is past the limit of {} cells", rows, cols, Grid::kMaxCells);
  }
  if (definition.input && definition.input->has_two_marks() &&
      (rows - 2 * traits.ring) * (cols - 2 * traits.ring) < 2) {
    return fmt::format("{}x{} has no room for the two marks of {}", rows, cols, traits.name);
  }
  return std::nullopt;
}

void check_size(Problem problem, std::int64_t rows, std::int64_t cols) {
  if (const auto objection = size_objection(problem, rows, cols)) throw BadInput(*objection);
}

std::pair<Cell, Cell> usual_ends(Problem problem, const Grid& grid) {
  const Traits& traits = traits_of(problem);
  if (traits.ends == Ends::none || traits.ends == Ends::sources) return {};
  return {{traits.ring, traits.ring}, {grid.rows() - 1 - traits.ring, grid.cols() - 1 - traits.ring}};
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

std::uint64_t hash_of(const Instance& instance) {
  const std::array ends{instance.start, instance.goal};
  const std::uint64_t hash = XXH3_64bits_withSeed(ends.data(), sizeof(ends), hash_of(*instance.grid));
  const std::span sources = instance.sources;
  return sources.empty() ? hash : XXH3_64bits_withSeed(sources.data(), sources.size_bytes(), hash);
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
