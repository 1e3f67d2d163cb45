// The pixels of a picture file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/text_input.hpp"
#include "gridbench/grid.hpp"
#include "problems/maps/open_area.hpp"

namespace gridbench {

inline constexpr std::string_view kPictureFormats = "PNG, JPEG, GIF, BMP, PGM or PPM";

bool starts_a_picture(std::string_view start);

/// Each from 0 to 255.
struct Pixel {
  int red;
  int green;
  int blue;
  int opacity;
};

class Picture {
 public:
  /// A picture past the limit of cells is refused before it is decoded. Throws BadInput.
  explicit Picture(TextInput input);

  const std::string& name() const { return name_; }
  int rows() const { return rows_; }
  int cols() const { return cols_; }
  Box box() const { return {{0, 0}, {rows_ - 1, cols_ - 1}}; }
  bool has_colours() const { return channels_ >= 3; }

  Pixel pixel(Cell cell) const {
    const auto scaled = [&](int channel) {
      return white_ == UINT8_MAX ? sample(cell, channel) : (sample(cell, channel) * UINT8_MAX + white_ / 2) / white_;
    };
    const int first = scaled(0);
    const int opacity = channels_ % 2 == 0 ? scaled(channels_ - 1) : UINT8_MAX;
    return has_colours() ? Pixel{first, scaled(1), scaled(2), opacity} : Pixel{first, first, first, opacity};
  }

  /// In the file's own scale, from 0 to white().
  double mean_of_colours(Cell cell) const {
    return has_colours() ? (sample(cell, 0) + sample(cell, 1) + sample(cell, 2)) / 3.0 : sample(cell, 0);
  }
  int white() const { return white_; }

 private:
  int sample(Cell cell, int channel) const {
    const std::size_t place = (static_cast<std::size_t>(cell.row) * cols_ + cell.col) * channels_ + channel;
    return white_ > UINT8_MAX ? static_cast<const std::uint16_t*>(samples_.get())[place]
                              : static_cast<const std::uint8_t*>(samples_.get())[place];
  }
  void read_pgm_or_ppm(TextInput& input);
  void decode(TextInput& input);

  std::string name_;
  int rows_ = 0;
  int cols_ = 0;
  int channels_ = 1;  ///< Grey or three colours, and then perhaps the opacity.
  int white_ = UINT8_MAX;
  std::shared_ptr<void> samples_;
};

}  // namespace gridbench
