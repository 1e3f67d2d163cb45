#include "solvers/terrain/parts/window_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace gridbench::terrain {
namespace {

// The search earns time for each cell that it reaches, and gives up when it has spent more than that. These are cycles
// as measured with AVX2, but a cell earns only about half of what the buckets take for it.
constexpr std::int64_t kCyclesPerBatch = 4000;
constexpr std::int64_t kCyclesPerRowAndMove = 10;
constexpr std::int64_t kCyclesPerCellAndMove = 7;
constexpr std::int64_t kFirstCycles = 20'000;

/// With a shorter queue the next windows are mostly those that the present batch will wake.
constexpr int kQueuedBatchesToLookAhead = 3;

}  // namespace

template <class Label>
WindowSearch<Label>::WindowSearch(Labels<Label>& labels, Context& context)
    : labels_(labels),
      context_(context),
      last_{(labels.grid().rows() - 3) / kPitch, (labels.grid().cols() - 3) / kPitch},
      lanes_(windows_at_once(sizeof(Label))),
      waiting_(context.scratch<std::uint64_t>(index_of(last_) / 64 + 1)),
      keys_(context.scratch<double>(index_of(last_) + 1)),
      queue_(context),
      for_next_lap_(16, context),
      kernel_memory_(context.scratch<std::byte>(kBytesForWindows).data()) {
  std::ranges::fill(waiting_, 0);
}

template <class Label>
bool WindowSearch<Label>::take_over_from(BucketSearch<Label>& cells) {
  cells.take_all([&](const Waiting& waiting) {
    const auto [row, col] = waiting.cell;
    wake({std::min((row - 1) / kPitch, last_.row), std::min((col - 1) / kPitch, last_.col)}, waiting.total);
  });

  const int moves = labels_.prices().rules.moves;
  std::int64_t earned = kFirstCycles;
  std::int64_t cycles_left = kFirstCycles;
  while (start_batch()) {
    lower_windows(labels_, batch_, kernel_memory_);
    context_.count_expanded(batch_.count * kPitch * kPitch);
    wake_neighbours();
    // Savings are capped, since the labels that earned them may yet prove too high.
    const std::int64_t gain = batch_.cells_reached * kCyclesPerCellAndMove * moves;
    earned += gain / 4;
    cycles_left =
        std::min(cycles_left + gain, earned) - kCyclesPerBatch - batch_.rows_lowered * kCyclesPerRowAndMove * moves;
    if (cycles_left < 0) {
      hand_back(cells);
      return false;
    }
  }
  return true;
}

/// The last window of a row or column is moved back onto the grid.
template <class Label>
Cell WindowSearch<Label>::corner_of(Window window) const {
  return {std::min(window.row * kPitch, labels_.grid().rows() - kWindowSide),
          std::min(window.col * kPitch, labels_.grid().cols() - kWindowSide)};
}

template <class Label>
double WindowSearch<Label>::priority_of(Window window) const {
  const double key = keys_[index_of(window)];
  const Cell* const goal = labels_.goal();
  if (goal == nullptr) return key;
  const Cell corner = corner_of(window);
  const auto gap = [](int first, int place) { return std::max({first - place, place - (first + kWindowSide - 1), 0}); };
  return key + labels_.prices().least_over(gap(corner.row, goal->row), gap(corner.col, goal->col));
}

template <class Label>
bool WindowSearch<Label>::is_stale(const Waiting& entry) const {
  return !waits(index_of(entry.cell)) || entry.total != priority_of(entry.cell);
}

template <class Label>
void WindowSearch<Label>::wake(Window window, double key) {
  const std::size_t index = index_of(window);
  if (waits(index) && keys_[index] <= key) return;
  waiting_[index / 64] |= std::uint64_t{1} << index % 64;
  keys_[index] = key;
  queue_.push({priority_of(window), window});
}

template <class Label>
Cell WindowSearch<Label>::take(Window window) {
  waiting_[index_of(window) / 64] &= ~(std::uint64_t{1} << index_of(window) % 64);
  const Cell corner = corner_of(window);
  labels_.prepare_around({corner.row + kWindowSide / 2, corner.col + kWindowSide / 2});
  return corner;
}

/// A window beside one that is chosen is passed over, since that one will most likely wake it again.
template <class Label>
void WindowSearch<Label>::choose_more() {
  const double best = labels_.total_of_goal();
  std::array<Waiting, 2 * kMostWindowsAtOnce> passed_over;
  std::size_t passed_count = 0;
  while (chosen_count_ < lanes_ && passed_count < passed_over.size() && !queue_.empty() && queue_.top().total <= best) {
    const Waiting entry = queue_.pop();
    if (is_stale(entry)) continue;
    const Window window = entry.cell;
    int nearest = 2;
    for (const Window other : std::span(chosen_).first(chosen_count_)) {
      nearest = std::min(nearest, std::abs(other.row - window.row) + std::abs(other.col - window.col));
    }
    if (keys_[index_of(window)] >= labels_.end_of_lap()) {
      for_next_lap_.push(entry);
    } else if (nearest == 1) {
      passed_over[passed_count++] = entry;
    } else if (nearest > 1) {
      chosen_[chosen_count_++] = window;
    }
  }
  while (passed_count > 0) queue_.push(passed_over[--passed_count]);
}

template <class Label>
bool WindowSearch<Label>::start_batch() {
  for (choose_more(); chosen_count_ == 0; choose_more()) {
    const auto matters = [&](const Waiting& entry) {
      return entry.total <= labels_.total_of_goal() && !is_stale(entry);
    };
    if (std::ranges::none_of(for_next_lap_, matters)) return false;
    labels_.next_lap();
    while (!for_next_lap_.empty()) queue_.push(for_next_lap_.pop());
  }
  in_batch_ = chosen_;
  batch_.count = std::exchange(chosen_count_, 0);
  for (int lane = 0; lane < batch_.count; ++lane) batch_.corners[lane] = take(in_batch_[lane]);

  if (std::ssize(queue_.entries()) > kQueuedBatchesToLookAhead * lanes_) choose_more();
  batch_.upcoming_count = chosen_count_;
  for (int lane = 0; lane < chosen_count_; ++lane) batch_.upcoming[lane] = corner_of(chosen_[lane]);
  return true;
}

/// At the edge of the grid a side has no neighbour, and a corner lies in the one beside it.
template <class Label>
void WindowSearch<Label>::wake_neighbours() {
  for (int part = 0; part < batch_.kParts; ++part) {
    for (unsigned lanes = batch_.lowered[part]; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Window window = in_batch_[lane];
      const Window neighbour{std::clamp(window.row + part / 3 - 1, 0, last_.row),
                             std::clamp(window.col + part % 3 - 1, 0, last_.col)};
      if (neighbour != window || part == batch_.kMiddle) wake(neighbour, labels_.total_of(batch_.least[part][lane]));
    }
  }
}

template <class Label>
void WindowSearch<Label>::hand_back(BucketSearch<Label>& cells) {
  for (; chosen_count_ > 0; --chosen_count_)
    queue_.push({priority_of(chosen_[chosen_count_ - 1]), chosen_[chosen_count_ - 1]});
  while (!for_next_lap_.empty()) queue_.push(for_next_lap_.pop());
  double least_key = std::numeric_limits<double>::infinity();
  for (const Waiting& entry : queue_.entries()) {
    if (!is_stale(entry)) least_key = std::min(least_key, keys_[index_of(entry.cell)]);
  }
  cells.restart_at(least_key);
  for (const Waiting& entry : queue_.entries()) {
    if (is_stale(entry)) continue;
    const double key = keys_[index_of(entry.cell)];
    const Cell corner = take(entry.cell);
    for (int place = 0; place < kWindowSide * kWindowSide; ++place) {
      const Cell cell{corner.row + place / kWindowSide, corner.col + place % kWindowSide};
      const Label label = *labels_.at(cell);
      if (label >= 0 && label < Marks<Label>::kUnreached && labels_.total_of(label) >= key) cells.add(cell);
    }
  }
  queue_.clear();
}

template class WindowSearch<Units>;
template class WindowSearch<double>;

}  // namespace gridbench::terrain
