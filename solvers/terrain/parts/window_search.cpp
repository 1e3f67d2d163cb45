#include "solvers/terrain/parts/window_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace gridbench::terrain {
namespace {

// The search earns time for each cell that it reaches, and gives up when it has spent more than that. These are cycles
// as measured with AVX2, but a cell earns only what the buckets take in a maze, where they are at their fastest.
constexpr std::int64_t kCyclesPerBatch = 4000;
constexpr std::int64_t kCyclesPerSweepAndMove = 130;
constexpr std::int64_t kCyclesPerCellAndMove = 7;
constexpr std::int64_t kFirstCycles = 20'000;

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
  for (const auto [total, cell] : cells.waiting_cells()) {
    wake({std::min((cell.row - 1) / kPitch, last_.row), std::min((cell.col - 1) / kPitch, last_.col)}, total);
  }
  cells.clear();

  const int moves = labels_.prices().rules.moves;
  std::int64_t earned = kFirstCycles;
  std::int64_t cycles_left = kFirstCycles;
  while (fill_batch()) {
    if (cycles_left < 0) {
      hand_back(cells);
      return false;
    }
    lower_windows(labels_, batch_, kernel_memory_);
    context_.count_expanded(batch_.count * kPitch * kPitch);
    wake_neighbours();
    // Savings are capped, since the labels that earned them may yet prove too high.
    const std::int64_t gain = batch_.cells_reached * kCyclesPerCellAndMove * moves;
    earned += gain / 4;
    cycles_left =
        std::min(cycles_left + gain, earned) - kCyclesPerBatch - batch_.sweeps * kCyclesPerSweepAndMove * moves;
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
void WindowSearch<Label>::prepare(Window window) {
  const Cell corner = corner_of(window);
  labels_.prepare_around({corner.row + kWindowSide / 2, corner.col + kWindowSide / 2});
}

/// A window beside one in the batch is passed over, since that one will most likely wake it again.
template <class Label>
bool WindowSearch<Label>::fill_batch() {
  const double best = labels_.total_of_goal();
  std::array<Waiting, 2 * kMostWindowsAtOnce> passed_over;
  std::size_t passed_count = 0;
  int count = 0;
  while (count < lanes_ && passed_count < passed_over.size()) {
    if (queue_.empty() || queue_.top().total > best) {
      const auto matters = [&](const Waiting& entry) { return entry.total <= best && !is_stale(entry); };
      if (count > 0 || std::ranges::none_of(for_next_lap_, matters)) break;
      labels_.next_lap();
      while (!for_next_lap_.empty()) queue_.push(for_next_lap_.pop());
    }
    const Waiting entry = queue_.pop();
    if (is_stale(entry)) continue;
    const Window window = entry.cell;
    const std::size_t index = index_of(window);
    const auto is_beside = [&](Window other) {
      return std::abs(other.row - window.row) + std::abs(other.col - window.col) == 1;
    };
    if (keys_[index] >= labels_.end_of_lap()) {
      for_next_lap_.push(entry);
    } else if (std::count_if(in_batch_.begin(), in_batch_.begin() + count, is_beside) > 0) {
      passed_over[passed_count++] = entry;
    } else {
      waiting_[index / 64] &= ~(std::uint64_t{1} << index % 64);
      prepare(window);
      in_batch_[count] = window;
      batch_.corners[count++] = corner_of(window);
    }
  }
  while (passed_count > 0) queue_.push(passed_over[--passed_count]);
  batch_.count = count;
  return count > 0;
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
  for (int lane = 0; lane < batch_.count; ++lane) wake(in_batch_[lane], keys_[index_of(in_batch_[lane])]);
  while (!for_next_lap_.empty()) queue_.push(for_next_lap_.pop());
  for (const Waiting& entry : queue_.entries()) {
    if (is_stale(entry)) continue;
    const std::size_t index = index_of(entry.cell);
    waiting_[index / 64] &= ~(std::uint64_t{1} << index % 64);
    prepare(entry.cell);
    const Cell corner = corner_of(entry.cell);
    for (int place = 0; place < kWindowSide * kWindowSide; ++place) {
      const Cell cell{corner.row + place / kWindowSide, corner.col + place % kWindowSide};
      const Label label = *labels_.at(cell);
      if (label >= 0 && label < Marks<Label>::kUnreached && labels_.total_of(label) >= keys_[index]) cells.add(cell);
    }
  }
  queue_.clear();
}

template class WindowSearch<Units>;
template class WindowSearch<double>;

}  // namespace gridbench::terrain
