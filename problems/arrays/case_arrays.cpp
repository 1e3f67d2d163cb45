#include "problems/arrays/case_arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "problems/arrays/numbers.hpp"
#include "problems/cell_bytes.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// Turns rows of truth values into rows of bits. A mask has 0 for false and any one other number for true, such as 1
/// or 255. Two such numbers would be costs or labels, which only the user can tell the meaning of.
class MaskReader {
 public:
  explicit MaskReader(std::string_view key) : key_(key) {}

  /// A bit for each of at most 64 cells, which is set if that is true.
  std::uint64_t bits_of(const Numbers& cells) {
    const unsigned char* bytes = cells.bytes_in_a_row();
    const auto count = static_cast<int>(cells.size(0));
    const bool is_bool = cells.type().kind == 'b';
    if (bytes != nullptr && count >= 8 && (is_bool || truth_ != 0)) {
      const std::uint64_t true_byte = static_cast<unsigned char>(static_cast<int>(truth_));
      std::uint64_t bits = 0;
      std::uint64_t strays = 0;
      for (int next = 0; next < count; next += 8) {
        const int first = std::min(next, count - 8);  // The last eight may overlap those before.
        std::uint64_t eight = 0;
        std::memcpy(&eight, bytes + first, sizeof eight);
        const std::uint64_t truths = truths_of_bytes(eight);
        strays |= truths * true_byte ^ eight;
        bits |= bits_of_bytes(truths) << first;
      }
      if (is_bool || strays == 0) return bits;
    }
    std::array<double, 64> numbers;
    cells.copy_to(numbers.data());
    return bits_of(std::span(numbers).first(count));
  }

 private:
  std::uint64_t bits_of(std::span<const double> numbers) {
    for (auto number = numbers.begin(); truth_ == 0 && number != numbers.end(); ++number) truth_ = *number;
    // As words they compare without a branch.
    const auto truth = std::bit_cast<std::uint64_t>(truth_);
    std::uint64_t bits = 0;
    std::uint64_t strays = 0;
    for (std::size_t left = numbers.size(); left > 0; --left) {
      const auto word = std::bit_cast<std::uint64_t>(numbers[left - 1]);
      const std::uint64_t is_true = word << 1 != 0 ? 1 : 0;
      bits = 2 * bits + is_true;
      strays |= (word ^ truth) & -is_true;
    }
    if (strays == 0 && !std::isnan(truth_)) return bits;
    const double stray = *std::ranges::find_if(numbers, [&](double number) { return number != 0 && number != truth_; });
    throw BadInput(fmt::format("{} must be true or false in each cell, but holds {}", key_,
                               std::isnan(stray) ? "nan" : fmt::format("both {} and {}", truth_, stray)));
  }

  std::string_view key_;
  double truth_ = 0;  ///< 0 until one is met.
};

/// A grid that has `fill` where the mask is false, and the opposite where it is true.
Grid grid_of_mask(std::string_view key, const Numbers& mask, Grid::Fill fill) {
  Grid grid(static_cast<int>(mask.size(0)), static_cast<int>(mask.size(1)), fill);
  MaskReader reader(key);
  std::uint64_t* word = GridLayout::words(grid);
  for (int row = 0; row < grid.rows(); ++row) {
    const Numbers cells = mask[row];
    for (int col = 0; col < grid.cols(); col += 64)
      *word++ ^= reader.bits_of(cells.slice(col, std::min(col + 64, grid.cols())));
  }
  return grid;
}

Grid grid_of_costs(const Numbers& costs, Problem problem) {
  Grid grid = GridLayout::of_values(static_cast<int>(costs.size(0)), static_cast<int>(costs.size(1)),
                                    [&](int row, double* values) { costs[row].copy_to(values); });
  if (grid.has_values() && !traits_of(problem).has_values)
    throw BadInput(fmt::format("{} has no costs, so give it walls; or choose a problem that has", name_of(problem)));
  return grid;
}

Cell cell_of(std::string_view name, const Numbers& pair, const Grid& grid) {
  std::array<double, 2> numbers{};
  pair.copy_to(numbers.data());
  const auto [row, col] = numbers;
  if (row != std::floor(row) || col != std::floor(col))
    throw BadInput(fmt::format("{} is ({}, {}), but a row and a column are whole numbers", name, row, col));
  if (row < 0 || row >= grid.rows() || col < 0 || col >= grid.cols()) {
    throw BadInput(fmt::format("{} is ({}, {}), which is off the {}x{} grid; rows and columns count from 0", name, row,
                               col, grid.rows(), grid.cols()));
  }
  return {static_cast<int>(row), static_cast<int>(col)};
}

std::vector<Cell> cells_of_mask(const Numbers& mask) {
  const Grid marked = grid_of_mask("sources", mask, Grid::Fill::walls);
  std::vector<Cell> cells;
  for (int row = 0; row < marked.rows(); ++row) {
    for (int col = 0; std::uint64_t word : marked.free_bits(row)) {
      for (; word != 0; word &= word - 1) cells.push_back({row, col + std::countr_zero(word)});
      col += 64;
    }
  }
  return cells;
}

void check_case_keys(Problem problem, const ArrayViews& arrays) {
  if (problem == Problem::own)
    throw BadInput(fmt::format("the cases of {} are text in its own format, and no arrays", name_of(problem)));
  const auto has = [&](std::string_view key) { return arrays.contains(key); };
  if (has("walls") == has("costs")) {
    throw BadInput(has("walls") ? "give walls or costs, but not both; in costs, a wall is inf"
                                : "the grids must be given as walls or as costs");
  }
  if (has("sources") && has("source_cells")) throw BadInput("give sources or source_cells, but not both");
  const Ends ends = traits_of(problem).ends;
  for (const std::string_view key : {"start", "goal", "sources", "source_cells"}) {
    if (!has(key) || (ends != Ends::none && key.starts_with("source") == (ends == Ends::sources))) continue;
    throw BadInput(fmt::format("{} has no {}{}", name_of(problem), key, ends == Ends::sources ? ", but sources" : ""));
  }
}

/// An array of cases, which may be absent, and may lack the first axis.
class CaseColumn {
 public:
  CaseColumn(const ArrayViews& arrays, const CaseKey& key) {
    const ArrayView* view = array_named(arrays, key.name);
    if (view != nullptr) numbers_.emplace(key.name, *view);
    is_shared_ = view != nullptr && view->shape.size() == key.axes;
  }

  explicit operator bool() const { return numbers_.has_value(); }
  bool is_shared() const { return is_shared_; }
  Numbers of_case(std::int64_t index) const { return is_shared_ ? *numbers_ : (*numbers_)[index]; }

 private:
  std::optional<Numbers> numbers_;
  bool is_shared_;
};

Array array_for_cells(const char* type, std::span<const Instance> instances) {
  if (instances.empty()) throw BadInput("there is no instance");
  for (const Instance& instance : instances) {
    if (!instance.grid) throw BadInput("an instance has no grid");
    check_same_size(*instances.front().grid, *instance.grid);
  }
  return empty_array(type, {std::ssize(instances), instances.front().grid->rows(), instances.front().grid->cols()});
}

Array walls_array(std::span<const Instance> instances) {
  Array walls = array_for_cells("|b1", instances);
  std::byte* next = walls.bytes.data();
  for (const Instance& instance : instances) {
    const Grid& grid = *instance.grid;
    for (int row = 0; row < grid.rows(); ++row, next += grid.cols()) {
      for (int col = 0; col < grid.cols(); col += 8) {
        const std::uint64_t eight = bytes_of_bits(~grid.free_bits(row)[col / 64] >> (col % 64));
        col + 8 <= grid.cols() ? std::memcpy(next + col, &eight, 8)
                               : std::memcpy(next + col, &eight, grid.cols() - col);
      }
    }
  }
  return walls;
}

template <class Float>
Array costs_array(const char* type, std::span<const Instance> instances) {
  Array costs = array_for_cells(type, instances);
  std::size_t place = 0;
  for (const Instance& instance : instances) {
    const Grid& grid = *instance.grid;
    for (Cell cell; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
        const auto cost = static_cast<Float>(grid.value(cell));
        set_element(costs, place++, grid.is_free(cell) ? cost : std::numeric_limits<Float>::infinity());
      }
    }
  }
  return costs;
}

bool has_float32_costs(const Instance& instance) {
  const auto is_exact = [](double cost) { return suits_float32(cost) && static_cast<float>(cost) == cost; };
  return !instance.grid || std::ranges::all_of(instance.grid->values(), is_exact);
}

}  // namespace

CaseArrays::CaseArrays(Problem problem, const ArrayViews& whole) : problem_(problem) {
  check_case_keys(problem, whole);
  std::span<const std::int64_t> sides;
  std::string_view counted_in;
  for (const CaseKey& key : kCaseKeys) {
    const ArrayView* view = array_named(whole, key.name);
    if (view == nullptr) continue;
    const std::span shape = view->shape;
    const bool is_grid = sides.empty();
    const bool has_axes = shape.size() == key.axes || shape.size() == key.axes + 1;
    if (has_axes && is_grid) sides = shape.last(2);
    if (!has_axes || !(is_grid || key.name == "sources" ? std::ranges::equal(shape.last(2), sides) : shape.back() == 2))
      throw BadInput(fmt::format("{} has the shape {}, but needs {}", key.name, shape_text(shape), key.shapes));
    // As with a scenario, a grid of any shape will do for a query with both its ends.
    if (is_grid)
      check_size(whole.contains("start") && whole.contains("goal") ? Problem() : problem, sides[0], sides[1]);
    if (key.name == "source_cells" && shape[shape.size() - 2] > Grid::kMaxCells)
      throw BadInput(fmt::format("source_cells is past the limit of {} cells", Grid::kMaxCells));
    if (CaseColumn(whole, key).is_shared()) continue;
    if (!counted_in.empty() && shape.front() != count_) {
      throw BadInput(fmt::format("{} is for {} cases, but {} for {}; leave out the first axis of what all cases share",
                                 counted_in, count_, key.name, shape.front()));
    }
    count_ = shape.front();
    counted_in = key.name;
  }
}

std::vector<Instance> CaseArrays::next(const ArrayViews& arrays, std::int64_t count) {
  const auto column = [&](std::string_view name) {
    return CaseColumn(arrays, *std::ranges::find(kCaseKeys, name, &CaseKey::name));
  };
  const CaseColumn walls = column("walls");
  const CaseColumn grids = walls ? walls : column("costs");
  const CaseColumn start = column("start");
  const CaseColumn goal = column("goal");
  const CaseColumn mask = column("sources");
  const CaseColumn cells = column("source_cells");
  const Rules& rules = rules_of(problem_);
  const bool has_sources = traits_of(problem_).ends == Ends::sources;

  const auto fill_in = [&](Instance& instance, std::int64_t index) {
    instance.grid = shared_grid_;
    if (!instance.grid) {
      instance.grid = std::make_shared<const Grid>(walls ? grid_of_mask("walls", walls.of_case(index), Grid::Fill::free)
                                                         : grid_of_costs(grids.of_case(index), problem_));
    }
    if (grids.is_shared()) shared_grid_ = instance.grid;
    const Grid& grid = *instance.grid;
    std::tie(instance.start, instance.goal) = usual_ends(problem_, grid);
    if (start) instance.start = cell_of("start", start.of_case(index), grid);
    if (goal) instance.goal = cell_of("goal", goal.of_case(index), grid);
    if (has_sources && !cells) instance.sources = mask ? cells_of_mask(mask.of_case(index)) : std::vector{Cell{}};
    for (std::int64_t place = 0; cells && place < cells.of_case(index).size(0); ++place)
      instance.sources.push_back(cell_of("a source", cells.of_case(index)[place], grid));
    if (const auto refusal = rules.refusal(instance)) throw BadInput(*refusal);
  };
  std::vector<Instance> instances;
  instances.reserve(count);
  try {
    for (std::int64_t index = 0; index < count; ++index, ++done_) {
      instances.emplace_back().problem = problem_;
      fill_in(instances.back(), index);
    }
  } catch (const BadInput& fault) {
    if (count_ == 1) throw;
    throw BadInput(fmt::format("at index {}, {}", done_, fault.what()));
  }
  return instances;
}

std::vector<Instance> instances_in(Problem problem, const ArrayViews& arrays) {
  CaseArrays cases(problem, arrays);
  return cases.next(arrays, cases.count());
}

Arrays grid_arrays(std::span<const Instance> instances) {
  Arrays arrays;
  if (instances.empty() || !traits_of(instances.front().problem).has_values) {
    arrays["walls"] = walls_array(instances);
  } else {
    arrays["costs"] = std::ranges::all_of(instances, has_float32_costs) ? costs_array<float>("<f4", instances)
                                                                        : costs_array<double>("<f8", instances);
  }
  return arrays;
}

Arrays shared_grid_array(const Instance& instance) {
  Arrays arrays = grid_arrays({&instance, 1});
  std::vector<std::int64_t>& shape = arrays.begin()->second.shape;
  shape.erase(shape.begin());
  return arrays;
}

Arrays end_arrays(std::span<const Instance> instances) {
  Arrays arrays;
  const Ends ends = traits_of(instances.front().problem).ends;
  if (ends == Ends::sources) {
    Array& mask = arrays["sources"] = array_for_cells("|b1", instances);
    for (std::size_t index = 0; index < instances.size(); ++index) {
      const Grid& grid = *instances[index].grid;
      for (const Cell source : instances[index].sources) {
        if (!grid.contains(source)) throw BadInput("every source must be on the grid");
        set_element(mask, (index * grid.rows() + source.row) * grid.cols() + source.col, true);
      }
    }
  } else if (ends != Ends::none) {
    for (const auto& [key, end] : {std::pair("start", &Instance::start), std::pair("goal", &Instance::goal)}) {
      Array& cells = arrays[key] = empty_array("<i4", {std::ssize(instances), 2});
      for (std::size_t index = 0; index < instances.size(); ++index) set_element(cells, index, instances[index].*end);
    }
  }
  return arrays;
}

Arrays case_arrays(std::span<const Instance> instances) {
  Arrays arrays = grid_arrays(instances);
  arrays.merge(end_arrays(instances));
  return arrays;
}

void check_same_size(const Grid& first, const Grid& other) {
  if (first.rows() == other.rows() && first.cols() == other.cols()) return;
  throw BadInput(fmt::format("an array holds grids of one size, but here are {}x{} and {}x{}", first.rows(),
                             first.cols(), other.rows(), other.cols()));
}

Grid with_float32_costs(Grid grid) {
  if (!grid.has_values()) return grid;
  std::vector<double> costs(grid.values().begin(), grid.values().end());
  for (double& cost : costs) cost = suits_float32(cost) ? static_cast<float>(cost) : cost;
  grid.set_values(std::move(costs));
  return grid;
}

}  // namespace gridbench
