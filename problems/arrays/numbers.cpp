#include "problems/arrays/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/vector_passes.hpp"

namespace gridbench {
namespace {

static_assert(std::endian::native == std::endian::little);

/// NumPy's float16: a sign, 5 bits of exponent and 10 of fraction.
struct HalfFloat {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
    return bits >> 15 != 0 ? -size : size;
  }
};

/// Any byte but 0 is true.
struct TruthByte {
  unsigned char byte;

  explicit operator double() const { return (byte + 255) >> 8; }
};

template <class Element>
Element element_at(const unsigned char* place, bool is_big_endian) {
  std::array<unsigned char, sizeof(Element)> bytes{};
  std::memcpy(bytes.data(), place, bytes.size());
  if (is_big_endian) std::ranges::reverse(bytes);
  Element element{};
  std::memcpy(&element, bytes.data(), bytes.size());
  return element;
}

struct ElementRow {
  const unsigned char* first;
  std::int64_t stride;
  std::int64_t count;
  bool is_big_endian;

  template <class Element>
  void copy_as(double* __restrict target) const {
    const bool is_packed = !is_big_endian && std::cmp_equal(stride, sizeof(Element));
    if (std::is_same_v<Element, float> && is_packed && std::bit_cast<std::uintptr_t>(first) % alignof(float) == 0)
      return widen({reinterpret_cast<const float*>(first), static_cast<std::size_t>(count)}, target);
    if (std::is_same_v<Element, double> && is_packed && count > 0) {
      std::memcpy(target, first, count * sizeof(double));
      return;
    }
    // A count that is known when compiling lets -O2 use vector instructions.
    constexpr std::int64_t kAtOnce = 8;
    std::int64_t done = 0;
    for (; is_packed && done + kAtOnce <= count; done += kAtOnce) {
      std::array<Element, kAtOnce> some;
      std::memcpy(some.data(), first + done * stride, sizeof some);
      for (std::int64_t place = 0; place < kAtOnce; ++place) target[done + place] = static_cast<double>(some[place]);
    }
    for (; done < count; ++done)
      target[done] = static_cast<double>(element_at<Element>(first + done * stride, is_big_endian));
  }

  template <class... Elements>
  void copy_by_size(std::int64_t bytes, double* target) const {
    (void)((std::cmp_equal(bytes, sizeof(Elements)) && (copy_as<Elements>(target), true)) || ...);
  }
};

}  // namespace

ElementType ElementType::of(std::string_view key, std::string_view type) {
  const std::string_view bare = trimmed(type, "<>|=");
  const char kind = bare.empty() ? '\0' : bare.front();
  const std::int64_t count = parse_number<std::uint16_t>(bare.substr(bare.empty() ? 0 : 1)).value_or(0);
  const bool is_word = count == 1 || count == 2 || count == 4 || count == 8;
  const bool is_float = (is_word && count > 1) || std::cmp_equal(count, sizeof(long double));
  if ((kind == 'b' && count == 1) || ((kind == 'i' || kind == 'u') && is_word) || (kind == 'f' && is_float) ||
      ((kind == 'U' || kind == 'S') && count > 0)) {
    return {kind, kind == 'U' ? 4 * count : count, type.starts_with('>')};
  }
  if (kind == 'O') {
    throw BadInput(fmt::format(
        "{} holds Python objects, which are never unpickled; it must be numbers, in rows of one length", key));
  }
  throw BadInput(fmt::format("{} must hold bools or real numbers, not {}", key,
                             kind == 'c' ? "complex ones" : "the type " + in_quotes(type)));
}

std::string shape_text(std::span<const std::int64_t> shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

Numbers::Numbers(std::string_view key, const ArrayView& view)
    : type_(ElementType::of(key, view.type)),
      axes_(static_cast<int>(view.shape.size())),
      data_(static_cast<const unsigned char*>(view.data)) {
  if (type_.is_text()) throw BadInput(fmt::format("{} must hold bools or real numbers, not text", key));
  if (view.shape.size() > shape_.size() || std::ranges::any_of(view.shape, [](std::int64_t size) { return size < 0; }))
    throw BadInput(fmt::format("{} cannot have the shape {}", key, shape_text(view.shape)));
  if (!view.strides.empty() && view.strides.size() != view.shape.size())
    throw BadInput(fmt::format("{} needs a stride for each axis", key));
  for (int axis = axes_ - 1; axis >= 0; --axis) {
    const std::int64_t packed = axis == axes_ - 1 ? type_.bytes : strides_.at(axis + 1) * shape_.at(axis + 1);
    shape_.at(axis) = view.shape[axis];
    strides_.at(axis) = view.strides.empty() ? packed : view.strides[axis];
  }
}

Numbers Numbers::operator[](std::int64_t index) const {
  Numbers part = *this;
  part.data_ += index * strides_[0];
  part.shape_ = {shape_[1], shape_[2]};
  part.strides_ = {strides_[1], strides_[2]};
  --part.axes_;
  return part;
}

Numbers Numbers::slice(std::int64_t first, std::int64_t end) const {
  Numbers part = *this;
  part.data_ += first * strides_[0];
  part.shape_[0] = end - first;
  return part;
}

void Numbers::copy_to(double* target) const {
  const bool is_one_run = axes_ == 2 && strides_[0] == shape_[1] * strides_[1];
  if (axes_ > 1 && !is_one_run) {
    const std::int64_t each = axes_ == 2 ? shape_[1] : shape_[1] * shape_[2];
    for (std::int64_t index = 0; index < shape_[0]; ++index) (*this)[index].copy_to(target + index * each);
    return;
  }
  const std::int64_t count = is_one_run ? shape_[0] * shape_[1] : axes_ == 1 ? shape_[0] : 1;
  const ElementRow row{data_, strides_[is_one_run ? 1 : 0], count, type_.is_big_endian};
  switch (type_.kind) {
    case 'b': return row.copy_as<TruthByte>(target);
    case 'i': return row.copy_by_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(type_.bytes, target);
    case 'u': return row.copy_by_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(type_.bytes, target);
    default: return row.copy_by_size<HalfFloat, float, double, long double>(type_.bytes, target);
  }
}

std::vector<double> Numbers::all() const {
  std::size_t count = 1;
  for (int axis = 0; axis < axes_; ++axis) count *= size(axis);
  std::vector<double> numbers(count);
  copy_to(numbers.data());
  return numbers;
}

double Numbers::only() const {
  double number = 0;
  copy_to(&number);
  return number;
}

std::optional<std::uint64_t> Numbers::only_unsigned() const {
  if (type_.kind == 'f' || only() < 0) return std::nullopt;
  return type_.bytes == 8 ? element_at<std::uint64_t>(data_, type_.is_big_endian) : static_cast<std::uint64_t>(only());
}

const unsigned char* Numbers::bytes_in_a_row() const {
  return axes_ == 1 && type_.bytes == 1 && strides_[0] == 1 ? data_ : nullptr;
}

const ArrayView* array_named(const ArrayViews& arrays, std::string_view key) {
  const auto found = arrays.find(key);
  return found == arrays.end() ? nullptr : &found->second;
}

Array empty_array(std::string type, std::vector<std::int64_t> shape) {
  std::size_t bytes = ElementType::of("an array", type).bytes;
  for (const std::int64_t size : shape) bytes *= size;
  return {std::move(type), std::move(shape), std::vector<std::byte>(bytes)};
}

Array widened(const Array& floats) {
  Array doubles = empty_array("<f8", floats.shape);
  Numbers("floats", floats.view()).copy_to(reinterpret_cast<double*>(doubles.bytes.data()));
  return doubles;
}

}  // namespace gridbench
