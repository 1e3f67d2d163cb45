// Dijkstra's search, or A*, with a window of 16 by 16 cells in place of a cell.
//
// Windows overlap by two cells, so each cell of one's outer ring lies inside a neighbour. A visit makes every move
// within its window. If that lowers a label on the ring, the neighbour waits for a visit, with that label as its key.
// So every move that could lower a label lies in a waiting window, and starts from no less than its key. Any order of
// visits ends with right labels. In the order of the keys, most windows need only one or two.
#pragma once

#include <cstdint>
#include <span>

#include "solvers/terrain/parts/bucket_search.hpp"
#include "solvers/terrain/parts/window_kernel.hpp"

namespace gridbench::terrain {

/// The grid has at least kWindowSide rows and columns.
template <class Label>
class WindowSearch {
 public:
  WindowSearch(Labels<Label>& labels, Context& context);

  /// Goes on where `cells` has stopped. Returns whether the labels are ready for the answer. If not, `cells` would have
  /// been faster, and may go on from here.
  bool take_over_from(BucketSearch<Label>& cells);

 private:
  /// Its row and column among the windows.
  using Window = Cell;
  static constexpr int kPitch = kWindowSide - 2;

  Cell corner_of(Window window) const;
  std::size_t index_of(Window window) const { return window.row * (last_.col + 1) + window.col; }
  bool waits(std::size_t index) const { return (waiting_[index / 64] >> index % 64 & 1) != 0; }
  /// Its key, and the least that any of its cells can be from the goal.
  double priority_of(Window window) const;
  bool is_stale(const Waiting& entry) const;

  void wake(Window window, double key);
  /// Ends its wait and prepares its labels. Returns its corner.
  Cell take(Window window);
  void choose_more();
  /// Returns false if no window is left that matters.
  bool start_batch();
  void wake_neighbours();
  void hand_back(BucketSearch<Label>& cells);

  Labels<Label>& labels_;
  Context& context_;
  Window last_;
  int lanes_;
  std::span<std::uint64_t> waiting_;  ///< A bit for each window.
  std::span<double> keys_;            ///< Of those that wait.
  Heap<Waiting> queue_;               ///< By priority.
  ScratchVector<Waiting> for_next_lap_;
  std::byte* kernel_memory_;
  WindowBatch<Label> batch_;
  std::array<Window, kMostWindowsAtOnce> in_batch_;
  /// For the next batch. They still wait, but have left the queue.
  std::array<Window, kMostWindowsAtOnce> chosen_;
  int chosen_count_ = 0;
};

extern template class WindowSearch<Units>;
extern template class WindowSearch<double>;

}  // namespace gridbench::terrain
