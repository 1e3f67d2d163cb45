// NumPy's files. A .npy is a header and one array's bytes, and a .npz a zip file of those. Memory does not grow with
// the first axis, in or out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/outputs.hpp"
#include "base/text_input.hpp"
#include "gridbench/arrays.hpp"

namespace gridbench {

/// Whether a file with these first bytes is a .npy, or a zip file.
bool starts_a_numpy_file(std::string_view start);
bool has_npz_ending(const std::filesystem::path& path);

/// One array of a file, read once from its start. Every member throws BadInput, with the cause alone.
class StoredArray {
 public:
  /// Fills the buffer from where it left off, and returns how much there was.
  using ReadBytes = std::function<std::size_t(char* buffer, std::size_t size)>;

  /// Reads the header, which must account for exactly `size` bytes.
  StoredArray(std::string name, ReadBytes read, std::uint64_t size);

  /// Without data.
  const ArrayView& header() const { return header_; }
  /// Of one entry along the first axis.
  std::int64_t bytes_of_entry() const {
    return header_.shape.empty() || header_.shape[0] == 0 ? 0 : bytes_ / header_.shape[0];
  }

  // A view lasts until the next call.
  /// The next entries along the first axis, of which there must be so many.
  ArrayView next(std::int64_t count);
  ArrayView whole();
  /// For an array of one text.
  std::string text();

 private:
  void parse_header(std::string_view text);
  void fill_buffer(std::int64_t bytes);
  void gather_window(std::int64_t count);
  ArrayView view_of(std::vector<std::int64_t> shape, std::int64_t first_side, const char* data) const;

  std::string name_;
  ReadBytes read_;
  ArrayView header_;
  std::int64_t element_bytes_ = 0;
  std::int64_t bytes_ = 0;
  std::int64_t bytes_left_ = 0;
  std::string buffer_;
  std::int64_t entries_given_ = 0;
  /// In Fortran's order an entry is spread over the whole array. So the buffer has a window of entries, which is
  /// gathered from an unpacked copy.
  bool has_fortran_order_ = false;
  std::int64_t window_first_ = 0;
  std::int64_t window_count_ = 0;
  Descriptor unpacked_;
};

/// A .npz or a bare .npy. Every member throws BadInput, with the cause alone.
class NumpyFile {
 public:
  /// `input` is at the start of `path`. A pipe is copied first, since a zip file is read from its end.
  /// With `reads_through`, all bytes pass through `input` in any case.
  NumpyFile(TextInput& input, const std::filesystem::path& path, bool reads_through = false);

  /// The one key of a bare .npy is empty.
  const std::vector<std::string>& keys() const { return keys_; }
  bool has(std::string_view key) const;
  /// It keeps the file open.
  StoredArray open(std::string_view key) const;

 private:
  struct Opened;

  std::shared_ptr<Opened> opened_;
  std::vector<std::string> keys_;
};

Array text_array(std::string_view text);

/// Writes a .npz as numpy.savez does, whole or not at all. Equal arrays give equal bytes.
class NpzWriter {
 public:
  explicit NpzWriter(const std::filesystem::path& path) : path_(path), output_(path) {}

  /// Joins each array along the first axis to what its key has so far. Floats become float64 if any piece is.
  void append(const Arrays& arrays);
  void append(const std::string& key, const Array& array);
  /// How long the key's first axis is so far.
  std::int64_t length_of(std::string_view key) const;
  void leave_out(std::string_view key) { members_.erase(std::string(key)); }
  /// Throws Interrupted if the user interrupts it.
  void commit();

 private:
  /// A zip file has its members one after another, so each waits in a file of its own.
  struct Member {
    std::string type;
    std::vector<std::int64_t> shape;
    Descriptor file;
    std::int64_t bytes = 0;
  };

  void widen(Member& member) const;

  std::filesystem::path path_;
  Output output_;
  std::map<std::string, Member, std::less<>> members_;
};

}  // namespace gridbench
