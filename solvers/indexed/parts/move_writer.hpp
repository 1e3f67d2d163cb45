// Gathers an `octile` path from its pieces, in whole blocks that may overshoot. Most pieces fit in one block, so their
// lengths cause no wrong guesses of a branch.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "gridbench/solver.hpp"
#include "solvers/indexed/parts/metric.hpp"

namespace gridbench::indexed {

class MoveWriter {
 public:
  static constexpr std::size_t kBlock = 64;

  /// It has a spare block on either side.
  MoveWriter(std::size_t most_moves, Context& context)
      : begin_(context.scratch<char>(most_moves + 2 * kBlock).data() + kBlock), end_(begin_) {}

  std::string_view moves() const { return {begin_, end_}; }

  /// Reads up to a block after `piece`.
  void add(std::string_view piece) {
    add_blocks(piece.size(), [&](char* out, std::size_t done) { std::memcpy(out, piece.data() + done, kBlock); });
  }

  void add(const PlainWay& way) {
    for (const Run& run : {way.first, way.second})
      add_blocks(run.count, [digit = run.step.digit()](char* out, std::size_t) { std::memset(out, digit, kBlock); });
  }

  /// Adds the moves that undo those of `other`. Opposite keypad digits add up to twice '5'.
  void add_way_back(const MoveWriter& other) {
    add_blocks(other.moves().size(), [last = other.end_](char* out, std::size_t done) {
      constexpr std::uint64_t kOpposites = 0x0101010101010101 * (2 * '5');
      for (std::uint64_t eight = 0, place = 0; place < kBlock; place += sizeof eight) {
        std::memcpy(&eight, last - done - place - sizeof eight, sizeof eight);
        eight = kOpposites - __builtin_bswap64(eight);
        std::memcpy(out + place, &eight, sizeof eight);
      }
    });
  }

 private:
  template <class WriteBlock>
  void add_blocks(std::size_t count, WriteBlock write_block) {
    char* const out = std::exchange(end_, end_ + count);
    std::size_t done = 0;
    do {
      write_block(out + done, done);
      done += kBlock;
    } while (done < count);
  }

  char* begin_;
  char* end_;
};

}  // namespace gridbench::indexed
