// How hard a search tries to drop members from its cores, and which members it tries first.
//
// A core with one member fewer fits several times as many sets. The longer the search, the more sets it will meet, so
// the more a drop test is worth. The numbers are the best of those tried on random boards of 14×14 to 18×18. The
// optimum is flat: one step in any of them changes the time by about a tenth.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace gridbench::escape {

struct ShrinkEffort {
  /// A drop test that goes deeper has nearly always met people who can get out.
  static constexpr int kDropTestDepth = 5;
  /// After this many members could not be dropped, a core is left as it is.
  static constexpr int kMostRefusals = 2;

  explicit ShrinkEffort(std::uint64_t nodes_so_far)
      : largest_core(std::clamp(static_cast<int>(std::bit_width(nodes_so_far)) / 2 - 1, 7, 12)),
        drop_test_nodes(std::clamp<std::uint64_t>(nodes_so_far / 8192, 3, 60)) {}

  int largest_core;
  int drop_test_nodes;
};

/// How often a member at each place could be dropped. Those near an exit mostly can, and those in a trap cannot.
template <int Places>
class DropRecord {
 public:
  void add(int place, bool dropped) {
    ++tried_[place];
    dropped_[place] += dropped ? 1 : 0;
  }

  /// Laplace's estimate.
  float chance(int place) const {
    return static_cast<float>(dropped_[place] + 1) / static_cast<float>(tried_[place] + 2);
  }

 private:
  std::array<std::uint64_t, Places> tried_{};
  std::array<std::uint64_t, Places> dropped_{};
};

}  // namespace gridbench::escape
