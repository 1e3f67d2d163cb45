#include "problems/digit_packing.hpp"

#include <bit>
#include <cstring>

namespace gridbench {

static_assert(std::endian::native == std::endian::little);

bool pack_digits(std::string_view digits, std::uint64_t* words) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::uint64_t stray = 0;
  // Eight digits at once: the product gathers the low bit of each byte in the top byte.
  const auto pack_eight = [&](std::size_t at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, digits.data() + at, sizeof bytes);
    bytes ^= kOnes * '1';
    stray |= bytes;
    return (bytes * 0x0102040810204080) >> 56;
  };
  std::size_t at = 0;
  for (; at + 64 <= digits.size(); at += 64) {
    std::uint64_t word = 0;
    for (std::size_t bit = 0; bit < 64; bit += 8) word |= pack_eight(at + bit) << bit;
    *words++ = word;
  }
  if (at < digits.size()) {
    std::uint64_t word = 0;
    for (; at + 8 <= digits.size(); at += 8) word |= pack_eight(at) << (at % 64);
    for (; at < digits.size(); ++at) {
      const std::uint64_t bit = static_cast<unsigned char>(digits[at] ^ '1');
      stray |= bit;
      word |= bit << (at % 64);
    }
    *words = word;
  }
  return (stray & ~kOnes) == 0;
}

}  // namespace gridbench
