// The elements of a NumPy array, whatever their type, their byte order and the strides between them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/arrays.hpp"

namespace gridbench {

/// What a `dtype.str` says.
struct ElementType {
  char kind = 0;  ///< NumPy's letter: b, i, u and f are numbers, and U and S text.
  std::int64_t bytes = 0;
  bool is_big_endian = false;

  /// Throws BadInput, which names `key`, for anything but real numbers and text.
  static ElementType of(std::string_view key, std::string_view type);
  bool is_text() const { return kind == 'U' || kind == 'S'; }
};

/// As Python prints it, such as "(3, 4)".
std::string shape_text(std::span<const std::int64_t> shape);

/// An array of numbers with at most three axes, or a part of one. It does not own them.
class Numbers {
 public:
  /// Throws BadInput, which names `key`, if that is not what `view` is.
  Numbers(std::string_view key, const ArrayView& view);

  int axes() const { return axes_; }
  std::int64_t size(int axis) const { return shape_.at(axis); }
  const ElementType& type() const { return type_; }

  /// Along the first axis, as in NumPy.
  Numbers operator[](std::int64_t index) const;
  Numbers slice(std::int64_t first, std::int64_t end) const;

  /// All of them, row after row.
  void copy_to(double* target) const;
  std::vector<double> all() const;
  /// These two are for an array with no axis. The second is exact, and empty for a float or a number below 0.
  double only() const;
  std::optional<std::uint64_t> only_unsigned() const;
  /// Null unless this is one row of bytes with no gap.
  const unsigned char* bytes_in_a_row() const;

 private:
  ElementType type_;
  int axes_ = 0;
  std::array<std::int64_t, 3> shape_{};
  std::array<std::int64_t, 3> strides_{};
  const unsigned char* data_ = nullptr;
};

/// Null if there is none.
const ArrayView* array_named(const ArrayViews& arrays, std::string_view key);

/// All zero.
Array empty_array(std::string type, std::vector<std::int64_t> shape);

/// `Element` must be the array's type.
template <class Element>
void set_element(Array& array, std::size_t place, Element value) {
  std::memcpy(&array.bytes[place * sizeof value], &value, sizeof value);
}

/// A float32 array as float64.
Array widened(const Array& floats);

}  // namespace gridbench
