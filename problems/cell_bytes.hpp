// Eight cells at a time, between a grid's bits and a byte for each cell. The first cell is the lowest in both.
#pragma once

#include <cstdint>

namespace gridbench {

inline constexpr std::uint64_t kOneInEachByte = 0x0101010101010101;

/// Each byte becomes 1 unless it is 0.
constexpr std::uint64_t truths_of_bytes(std::uint64_t bytes) {
  constexpr std::uint64_t kLowBits = 0x7f * kOneInEachByte;
  return (((bytes & kLowBits) + kLowBits) | bytes) >> 7 & kOneInEachByte;
}

/// A byte of 0 or 1 for each of the lowest eight bits.
constexpr std::uint64_t bytes_of_bits(std::uint64_t bits) {
  return truths_of_bytes((bits & 0xff) * kOneInEachByte & 0x8040201008040201);
}

/// The inverse. The product has the lowest bit of each byte in its top byte.
constexpr std::uint64_t bits_of_bytes(std::uint64_t truths) { return truths * 0x0102040810204080 >> 56; }

}  // namespace gridbench
