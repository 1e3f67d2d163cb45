#include "problems/import/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

// A private copy of stb_image, which cannot clash with one in a user's program.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_MAX_DIMENSIONS (1 << 28)
#include <stb_image.h>

#include "base/errors.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

bool is_png(std::string_view start) { return start.starts_with("\x89PNG\r\n\x1a\n"); }
bool is_bmp(std::string_view start) {
  return start.starts_with("BM") && start.substr(0, 18).find('\0') != std::string_view::npos;
}
bool is_gif(std::string_view start) { return start.starts_with("GIF87a") || start.starts_with("GIF89a"); }
bool is_jpeg(std::string_view start) { return start.starts_with("\xFF\xD8\xFF"); }
bool is_pgm_or_ppm(std::string_view start) {
  return start.starts_with('P') && start.find_first_of("2356") == 1 && start.find_first_of(" \t\r\n#") == 2;
}

[[noreturn]] void refuse_picture(const TextInput& input, std::string_view cause) {
  throw BadInput(fmt::format("{}: {}", input.name(), cause));
}

void check_picture_size(TextInput& input, std::int64_t rows, std::int64_t cols) {
  if (const auto objection = size_objection(Problem::route, rows, cols)) refuse_picture(input, *objection);
  constexpr std::uint64_t kMostBytesOfPixel = 24;
  input.give_up_after(TextInput::kMostIdleBytes + kMostBytesOfPixel * rows * cols, "this picture");
}

constexpr std::string_view kCutShort = "this picture is cut short";

// stb_image knows neither PGM and PPM as text nor their scale of values, so these are read here.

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

/// From the header, since stb_image gives no size for a picture that it finds too large.
void check_size_in_header(TextInput& input) {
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
  } else if (is_gif(start)) {
    check_picture_size(input, number(9, 2, -1), number(7, 2, -1));
  } else if (is_jpeg(start)) {
    int rows = 0;
    int cols = 0;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(start.data());
    if (stbi_info_from_memory(bytes, static_cast<int>(start.size()), &cols, &rows, nullptr) != 0) {
      check_picture_size(input, rows, cols);
    }
  } else if (number(17, 4, -1) == 12) {
    // stb_image 2.27 reads four colours too few from its palette.
    refuse_picture(input, "this BMP has the header of OS/2, which cannot be read; save it again as a PNG");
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

}  // namespace

bool starts_a_picture(std::string_view start) {
  return is_png(start) || is_bmp(start) || is_gif(start) || is_jpeg(start) || is_pgm_or_ppm(start);
}

Picture::Picture(TextInput input) : name_(input.name()) {
  if (!starts_a_picture(input.buffered()))
    refuse_picture(input, fmt::format("this is not a {} picture", kPictureFormats));
  input.give_up_after(TextInput::kMostIdleBytes, "this picture");
  is_pgm_or_ppm(input.buffered()) ? read_pgm_or_ppm(input) : decode(input);
}

void Picture::read_pgm_or_ppm(TextInput& input) {
  const char kind = input.buffered()[1];
  const bool is_text = kind < '4';
  channels_ = kind == '3' || kind == '6' ? 3 : 1;
  input.skip(2);
  const std::int64_t cols = take_pgm_number(input);
  const std::int64_t rows = take_pgm_number(input);
  check_picture_size(input, rows, cols);
  const std::int64_t white = take_pgm_number(input);
  if (white < 1 || white > UINT16_MAX) refuse_picture(input, "this picture is damaged: white must be 1 to 65535");
  rows_ = static_cast<int>(rows);
  cols_ = static_cast<int>(cols);
  white_ = static_cast<int>(white);
  if (!is_text) take_byte(input);

  // The size alone is not trusted with memory.
  const auto read_samples = [&]<class Sample>(const std::shared_ptr<std::vector<Sample>>& samples) {
    while (std::ssize(*samples) < rows * cols * channels_) {
      std::int64_t value = is_text ? take_pgm_number(input) : take_byte(input);
      if (!is_text && white > UINT8_MAX) value = 256 * value + take_byte(input);
      if (value > white) refuse_picture(input, fmt::format("this picture is damaged: it has values above {}", white));
      samples->push_back(static_cast<Sample>(value));
    }
    samples_ = {samples, samples->data()};
  };
  white > UINT8_MAX ? read_samples(std::make_shared<std::vector<std::uint16_t>>())
                    : read_samples(std::make_shared<std::vector<std::uint8_t>>());
  // A line end that was turned into CRLF would shift every pixel.
  if (!is_text && input.peek() != TextInput::kEnd && std::isspace(input.peek()) == 0) {
    refuse_picture(input, fmt::format("this picture has more than its {}x{} pixels", rows, cols));
  }
}

void Picture::decode(TextInput& input) {
  check_size_in_header(input);
  const bool is_deep = is_png(input.buffered()) && input.buffered()[24] == 16;
  const bool is_grey = is_png(input.buffered()) && (input.buffered()[25] & 2) == 0;
  channels_ = is_grey ? STBI_grey_alpha : STBI_rgb_alpha;
  white_ = is_deep ? UINT16_MAX : UINT8_MAX;
  PictureBytes bytes{input};
  const stbi_io_callbacks callbacks{PictureBytes::read, PictureBytes::skip, PictureBytes::at_end};
  if (is_deep) {
    samples_.reset(stbi_load_16_from_callbacks(&callbacks, &bytes, &cols_, &rows_, nullptr, channels_),
                   stbi_image_free);
  } else {
    samples_.reset(stbi_load_from_callbacks(&callbacks, &bytes, &cols_, &rows_, nullptr, channels_), stbi_image_free);
  }
  if (bytes.ran_out) refuse_picture(input, kCutShort);
  if (!samples_) {
    const char* reason = stbi_failure_reason();
    refuse_picture(input, fmt::format("this picture cannot be decoded ({}); save it again as a PNG",
                                      reason != nullptr && *reason != '\0' ? reason : "it is damaged"));
  }
  check_picture_size(input, rows_, cols_);
}

}  // namespace gridbench
