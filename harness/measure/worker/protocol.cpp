#include "harness/measure/worker/protocol.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

template <class Item>
void put_array(std::span<const Item> items, Message& message) {
  message.put(std::string_view(reinterpret_cast<const char*>(items.data()), items.size_bytes()));
}

template <class Item>
std::vector<Item> take_array(Message& message) {
  std::vector<Item> items(message.take<std::uint64_t>() / sizeof(Item));
  if (!items.empty()) message.take_bytes(items.data(), items.size() * sizeof(Item));
  return items;
}

void put_answer(const std::shared_ptr<const Answer>& answer, Message& message) {
  message.put(answer != nullptr);
  if (answer) put_array<double>(answer->field, message.put(answer->length).put(answer->moves));
}

std::shared_ptr<const Answer> take_answer(Message& message) {
  if (!message.take<bool>()) return nullptr;
  return std::make_shared<const Answer>(
      Answer{message.take<std::int64_t>(), message.take_text(), take_array<double>(message)});
}

std::size_t bytes_of_rows(const Grid& grid) {
  return grid.rows() * GridLayout::words_per_row(grid.cols()) * sizeof(std::uint64_t);
}

}  // namespace

void put_method(const TimingMethod& method, Message& message) {
  const Limits& limits = method.limits;
  message.put(limits.timeout ? std::optional<std::int64_t>(limits.timeout->count()) : std::nullopt);
  message.put(std::uint64_t{limits.memory_bytes}).put(limits.threads).put(std::int64_t{limits.index_timeout.count()});
  message.put(method.careful).put(method.alone).put(method.kernel_counters);
}

TimingMethod take_method(Message& message) {
  TimingMethod method;
  if (const auto timeout = message.take_optional()) method.limits.timeout = std::chrono::nanoseconds(*timeout);
  method.limits.memory_bytes = message.take<std::uint64_t>();
  method.limits.threads = message.take<int>();
  method.limits.index_timeout = std::chrono::nanoseconds(message.take<std::int64_t>());
  method.careful = message.take<bool>();
  method.alone = message.take<bool>();
  method.kernel_counters = message.take_texts();
  return method;
}

void put_facts(const PreparedSolver& solver, Message& message) {
  message.put(solver.spelling).put(solver.identity).put(solver.exact).put(solver.parallel).put(solver.max_cells);
  message.put(solver.has_index).put(solver.counters);
}

PreparedSolver take_facts(Message& message) {
  PreparedSolver solver;
  solver.kind = SolverKind::worker;
  solver.spelling = message.take_text();
  solver.label = solver.spelling;
  solver.identity = message.take_text();
  solver.exact = message.take<bool>();
  solver.parallel = message.take<bool>();
  solver.max_cells = message.take<std::int64_t>();
  solver.has_index = message.take<bool>();
  solver.counters = message.take_texts();
  return solver;
}

void put_turn(const Turn& turn, Message& message) {
  for (const std::optional<Measurement>& measurement : turn) {
    message.put(measurement.has_value());
    if (!measurement) continue;
    const Figures& figures = *measurement;
    message.put_bytes(&figures, sizeof figures).put(measurement->first_ns).put(measurement->upper_bound);
    message.put(measurement->changed_grid).put(measurement->status);
    if (measurement->status != Status::ok) message.put(measurement->reason);
    put_answer(measurement->answer, message);
    put_answer(measurement->second_answer, message);
    message.put(static_cast<std::uint32_t>(measurement->counters.size()));
    for (const auto& [name, count] : measurement->counters) message.put(name).put(count);
  }
}

Turn take_turn(Message& message, std::size_t size) {
  Turn turn(size);
  for (std::optional<Measurement>& place_in_turn : turn) {
    if (!message.take<bool>()) continue;
    Measurement& measurement = place_in_turn.emplace();
    static_cast<Figures&>(measurement) = message.take<Figures>();
    measurement.first_ns = message.take_optional();
    measurement.upper_bound = message.take_optional();
    measurement.changed_grid = message.take<bool>();
    measurement.status = message.take<Status>();
    if (measurement.status != Status::ok) measurement.reason = message.take_text();
    measurement.answer = take_answer(message);
    measurement.second_answer = take_answer(message);
    for (auto left = message.take<std::uint32_t>(); left > 0; --left) {
      std::string name = message.take_text();
      measurement.counters[std::move(name)] = message.take<double>();
    }
  }
  return turn;
}

void GridSender::put_instances(Instances instances, Message& message) {
  // An address can have belonged to a grid that is gone.
  const auto was_sent = [&](const Instance* instance) {
    const auto found = sent_.find(instance->grid.get());
    return found != sent_.end() && !found->second.expired();
  };
  const bool has_new_grid = !std::ranges::all_of(instances, was_sent);
  message.put(std::uint64_t{instances.size()}).put(has_new_grid);
  decltype(sent_) in_use;
  if (has_new_grid) in_use.reserve(instances.size());
  for (const Instance* instance : instances) {
    const Grid& grid = *instance->grid;
    const bool is_new = has_new_grid && in_use.try_emplace(&grid, instance->grid).second && !was_sent(instance);
    const std::array ends{instance->start, instance->goal};
    message.put(std::uint64_t{reinterpret_cast<std::uintptr_t>(&grid)}).put_bytes(ends.data(), sizeof ends).put(is_new);
    if (is_new) {
      message.put(grid.rows()).put(grid.cols()).put_bytes(GridLayout::words(grid), bytes_of_rows(grid));
      put_array(grid.values(), message);
    }
    put_array<Cell>(instance->sources, message);
  }
  if (has_new_grid) sent_ = std::move(in_use);
}

std::vector<Instance> GridReceiver::take_instances(Problem problem, Message& message) {
  constexpr std::size_t kBytesBesideRows = 512;
  std::vector<Instance> instances(message.take<std::uint64_t>());
  const bool has_new_grid = message.take<bool>();
  decltype(received_) earlier;
  if (has_new_grid) {
    earlier.swap(received_);
    received_.reserve(instances.size());
    bytes_ = 0;
  }
  for (Instance& instance : instances) {
    const auto name = message.take<std::uint64_t>();
    const auto [start, goal] = message.take<std::array<Cell, 2>>();
    std::shared_ptr<const Grid>& grid = received_[name];
    const bool is_first_use = grid == nullptr;
    if (message.take<bool>()) {
      const int rows = message.take<int>();
      auto copy = std::make_shared<Grid>(rows, message.take<int>(), Grid::Fill::walls);
      message.take_bytes(GridLayout::words(*copy), bytes_of_rows(*copy));
      if (auto values = take_array<double>(message); !values.empty()) copy->set_values(std::move(values));
      grid = std::move(copy);
    } else if (is_first_use) {
      grid = earlier.at(name);
    }
    if (is_first_use)
      bytes_ += static_cast<std::int64_t>(bytes_of_rows(*grid) + grid->values().size_bytes() + kBytesBesideRows);
    instance = {problem, grid, start, goal, take_array<Cell>(message)};
  }
  return instances;
}

}  // namespace gridbench
