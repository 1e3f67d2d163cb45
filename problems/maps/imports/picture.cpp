#include "problems/maps/imports/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

// A private copy of stb_image, which cannot clash with one in a user's program.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_MAX_DIMENSIONS (1 << 28)
#include <stb_image.h>

#include "base/errors.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

bool is_png(std::string_view start) { return start.starts_with("\x89PNG\r\n\x1a\n"); }
bool is_bmp(std::string_view start) {
  return start.starts_with("BM") && start.substr(0, 18).find('\0') != std::string_view::npos;
}
bool is_pgm(std::string_view start) {
  return (start.starts_with("P2") || start.starts_with("P5")) && start.find_first_of(" \t\r\n#") == 2;
}

[[noreturn]] void refuse_picture(const TextInput& input, std::string_view cause) {
  throw BadInput(fmt::format("{}: {}", input.name(), cause));
}

void check_picture_size(const TextInput& input, std::int64_t rows, std::int64_t cols) {
  if (const auto objection = size_objection(Problem::route, rows, cols)) refuse_picture(input, *objection);
}

constexpr std::string_view kCutShort = "this picture is cut short";

/// `next_is_free` is called for each pixel, row by row. The size alone is not trusted with memory.
template <class NextIsFree>
Grid grid_of_pixels(int rows, int cols, NextIsFree next_is_free) {
  std::vector<std::uint64_t> words;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      if (col % 64 == 0) words.push_back(0);
      words.back() |= static_cast<std::uint64_t>(next_is_free()) << (col % 64);
    }
  }
  return GridLayout::adopt(rows, cols, std::move(words));
}

// stb_image knows neither PGM as text nor its scale of greys, so this reads both kinds.

int take_byte(TextInput& input) {
  const int byte = input.peek();
  if (byte == TextInput::kEnd) refuse_picture(input, kCutShort);
  input.skip();
  return byte;
}

std::int64_t take_pgm_number(TextInput& input) {
  constexpr std::int64_t kBeyondAnyLimit = 1'000'000'000'000;
  for (bool in_comment = false; in_comment || std::isdigit(input.peek()) == 0;) {
    const int byte = take_byte(input);
    in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
    if (!in_comment && std::isspace(byte) == 0) refuse_picture(input, "this picture is damaged: a number is missing");
  }
  std::int64_t number = 0;
  while (std::isdigit(input.peek()) != 0) number = std::min(10 * number + take_byte(input) - '0', kBeyondAnyLimit);
  return number;
}

Grid read_pgm(TextInput& input, const PixelRule& is_free) {
  const bool is_text = input.buffered().starts_with("P2");
  input.skip(2);
  const std::int64_t cols = take_pgm_number(input);
  const std::int64_t rows = take_pgm_number(input);
  check_picture_size(input, rows, cols);
  const std::int64_t white = take_pgm_number(input);
  if (white < 1 || white > UINT16_MAX) refuse_picture(input, "this picture is damaged: white must be 1 to 65535");
  if (!is_text) take_byte(input);
  Grid grid = grid_of_pixels(rows, cols, [&] {
    std::int64_t grey = is_text ? take_pgm_number(input) : take_byte(input);
    if (!is_text && white > UINT8_MAX) grey = 256 * grey + take_byte(input);
    if (grey > white) refuse_picture(input, fmt::format("this picture is damaged: it has greys above {}", white));
    return is_free(1.0 * grey / white, 1);
  });
  // A line end that was turned into CRLF would shift every pixel.
  if (!is_text && input.peek() != TextInput::kEnd && std::isspace(input.peek()) == 0) {
    refuse_picture(input, fmt::format("this picture has more than its {}x{} pixels", rows, cols));
  }
  return grid;
}

/// From the header, since stb_image gives no size for a picture that it finds too large.
void check_size_in_header(const TextInput& input) {
  const std::string_view start = input.buffered();
  if (start.size() < 26) refuse_picture(input, kCutShort);
  const auto number = [&](int first, int bytes, int step) {
    std::uint32_t value = 0;
    for (int byte = 0; byte < bytes; ++byte) value = value << 8 | static_cast<std::uint8_t>(start[first + step * byte]);
    return std::abs(std::int64_t{static_cast<std::int32_t>(value)});
  };
  if (is_png(start)) {
    if (start.substr(12, 4) != "IHDR")
      refuse_picture(input, "this picture is damaged: it does not start with its size");
    check_picture_size(input, number(20, 4, 1), number(16, 4, 1));
  } else if (number(17, 4, -1) == 12) {
    check_picture_size(input, number(21, 2, -1), number(19, 2, -1));
  } else {
    check_picture_size(input, number(25, 4, -1), number(21, 4, -1));
  }
}

/// Feeds stb_image, which would take the bytes that a file lacks for black.
struct PictureBytes {
  TextInput& input;
  bool ran_out = false;

  static int read(void* self, char* target, int wanted) {
    auto& bytes = *static_cast<PictureBytes*>(self);
    int count = 0;
    while (count < wanted && bytes.input.peek() != TextInput::kEnd) {
      const std::string_view piece = bytes.input.buffered().substr(0, wanted - count);
      if (target != nullptr) std::memcpy(target + count, piece.data(), piece.size());
      bytes.input.skip(piece.size());
      count += static_cast<int>(piece.size());
    }
    if (target != nullptr && wanted > 0 && count == 0) bytes.ran_out = true;
    return count;
  }
  static void skip(void* self, int count) { read(self, nullptr, count); }
  static int at_end(void* self) { return static_cast<PictureBytes*>(self)->input.peek() == TextInput::kEnd ? 1 : 0; }
};

Grid decode_picture(TextInput& input, const PixelRule& is_free) {
  check_size_in_header(input);
  PictureBytes bytes{input};
  const stbi_io_callbacks callbacks{PictureBytes::read, PictureBytes::skip, PictureBytes::at_end};
  int cols = 0;
  int rows = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&callbacks, &bytes, &cols, &rows, nullptr, STBI_grey_alpha), stbi_image_free);
  if (bytes.ran_out) refuse_picture(input, kCutShort);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    refuse_picture(input, fmt::format("this picture cannot be decoded ({}); save it again as a PNG",
                                      reason != nullptr && *reason != '\0' ? reason : "it is damaged"));
  }
  return grid_of_pixels(rows, cols, [&, next = pixels.get()]() mutable {
    next += STBI_grey_alpha;
    return is_free(next[-2] / 255.0, next[-1] / 255.0);
  });
}

}  // namespace

bool starts_a_picture(std::string_view start_of_file) {
  return is_png(start_of_file) || is_bmp(start_of_file) || is_pgm(start_of_file);
}

Grid read_picture(TextInput input, const PixelRule& is_free) {
  if (!starts_a_picture(input.buffered())) refuse_picture(input, "this is not a PNG, BMP or PGM picture");
  return is_pgm(input.buffered()) ? read_pgm(input, is_free) : decode_picture(input, is_free);
}

}  // namespace gridbench
