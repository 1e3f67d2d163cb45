#include "problems/arrays/npz.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <deque>
#include <exception>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/arrays/numbers.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr std::string_view kNpyEnding = ".npy";
constexpr std::int64_t kNpyChunkBytes = 1 << 20;

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

/// Takes over `source`, which may be null. Throws `Error`, with the cause after `failure`.
template <class Error>
ZipArchive zip_archive_on(zip_source_t* source, int flags, const std::string& failure) {
  if (source == nullptr) throw std::bad_alloc();
  zip_error_t error;
  zip_error_init(&error);
  ZipArchive archive(zip_open_from_source(source, flags, &error), zip_discard);
  const std::string cause = archive ? "" : zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive) return archive;
  zip_source_free(source);
  throw Error(failure + cause);
}

/// What follows `key` and its colon in the text of a Python dict. Empty if it is not there.
std::string_view after_dict_key(std::string_view dict, std::string_view key) {
  const std::size_t colon = dict.find(':', dict.find(key));
  return colon == std::string_view::npos ? "" : trimmed(dict.substr(colon + 1));
}

std::string npy_header(const std::string& type, std::span<const std::int64_t> shape) {
  constexpr std::size_t kBytesBeforeDict = 10;
  constexpr std::size_t kAlignment = 64;
  std::string dict = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }}", type, shape_text(shape));
  dict.append(kAlignment - 1 - (kBytesBeforeDict + dict.size()) % kAlignment, ' ') += '\n';
  const std::array<char, 4> version_and_size{1, 0, static_cast<char>(dict.size()), static_cast<char>(dict.size() >> 8)};
  return std::string(kNpyMagic).append(version_and_size.data(), version_and_size.size()) + dict;
}

/// What libzip reads from and writes to. Exceptions cannot pass through its frames, so the first waits in `failure`.
class ZipStream {
 public:
  explicit ZipStream(std::exception_ptr& failure) : failure_(failure) {}
  virtual ~ZipStream() = default;

  zip_source_t* source() { return zip_source_function_create(call, this, nullptr); }

 protected:
  /// For the commands that differ between streams.
  virtual zip_int64_t serve(zip_source_cmd_t command, void* data, zip_uint64_t size) = 0;
  virtual zip_uint64_t size() const { return 0; }

 private:
  static zip_int64_t call(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    auto& stream = *static_cast<ZipStream*>(self);
    try {
      if (command == ZIP_SOURCE_ERROR) {
        const zip_error_t error{.zip_err = ZIP_ER_INTERNAL, .sys_err = 0, .str = nullptr};
        return zip_error_to_data(&error, data, size);
      }
      if (command != ZIP_SOURCE_STAT) return stream.serve(command, data, size);
      auto* facts = static_cast<zip_stat_t*>(data);
      zip_stat_init(facts);
      facts->valid = ZIP_STAT_SIZE;
      facts->size = stream.size();
      return sizeof *facts;
    } catch (...) {
      if (!stream.failure_) stream.failure_ = std::current_exception();
      return -1;
    }
  }

  std::exception_ptr& failure_;
};

/// A .npy: its header, and then the bytes of a file.
class NpyStream final : public ZipStream {
 public:
  NpyStream(std::exception_ptr& failure, std::string header, Descriptor file, std::int64_t bytes)
      : ZipStream(failure), header_(std::move(header)), file_(std::move(file)), bytes_(bytes) {}

 private:
  zip_uint64_t size() const override { return header_.size() + bytes_; }

  zip_int64_t serve(zip_source_cmd_t command, void* data, zip_uint64_t size) override {
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_OPEN) done_ = 0;
    if (command != ZIP_SOURCE_READ) return 0;
    if (interrupted()) throw Interrupted();
    std::size_t count = 0;
    if (done_ < header_.size()) {
      count = header_.copy(static_cast<char*>(data), size, done_);
    } else {
      count = std::min(size, this->size() - done_);
      read_back(file_, static_cast<off_t>(done_ - header_.size()), {static_cast<char*>(data), count});
    }
    done_ += count;
    return static_cast<zip_int64_t>(count);
  }

  std::string header_;
  Descriptor file_;
  std::int64_t bytes_;
  std::size_t done_ = 0;
};

/// An empty zip file that is written to an Output. libzip goes back to fill in each member's checksum.
class ZipOutputStream final : public ZipStream {
 public:
  ZipOutputStream(std::exception_ptr& failure, Output& output) : ZipStream(failure), output_(output) {}

 private:
  zip_int64_t serve(zip_source_cmd_t command, void* data, zip_uint64_t size) override {
    // libzip writes 8 KiB at a time, which is slow to pass on piece by piece.
    if (command != ZIP_SOURCE_WRITE || std::ssize(waiting_) >= kNpyChunkBytes) {
      output_.write(waiting_);
      waiting_.clear();
    }
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_TELL_WRITE: return offset_;
      case ZIP_SOURCE_WRITE:
        waiting_.append(static_cast<const char*>(data), size);
        end_ = std::max(end_, offset_ += static_cast<zip_int64_t>(size));
        return static_cast<zip_int64_t>(size);
      case ZIP_SOURCE_SEEK_WRITE:
        offset_ = zip_source_seek_compute_offset(offset_, end_, data, size, nullptr);
        output_.seek(offset_);
        return 0;
      default: return 0;
    }
  }

  Output& output_;
  std::string waiting_;
  zip_int64_t offset_ = 0;
  zip_int64_t end_ = 0;
};

}  // namespace

bool starts_a_numpy_file(std::string_view start) {
  return start.starts_with(kNpyMagic) || start.starts_with("PK\3\4") || start.starts_with("PK\5\6");
}

bool has_npz_ending(const std::filesystem::path& path) { return same_ignoring_case(path.extension().native(), ".npz"); }

StoredArray::StoredArray(std::string name, ReadBytes read, std::uint64_t size)
    : name_(std::move(name)), read_(std::move(read)), bytes_left_(static_cast<std::int64_t>(size)) {
  constexpr std::uint32_t kMostHeaderBytes = 1 << 16;
  fill_buffer(std::ssize(kNpyMagic) + 2);
  const int version = static_cast<unsigned char>(buffer_[kNpyMagic.size()]);
  if (!buffer_.starts_with(kNpyMagic) || version < 1 || version > 3)
    throw BadInput(name_ + " is no NumPy array of the formats 1 to 3");
  fill_buffer(version == 1 ? 2 : 4);
  std::uint32_t header_bytes = 0;
  std::memcpy(&header_bytes, buffer_.data(), buffer_.size());
  if (header_bytes > kMostHeaderBytes) throw BadInput(name_ + " has a damaged header");
  fill_buffer(header_bytes);
  parse_header(buffer_);

  // As a double it cannot overflow, and is exact for any size that a file can have. An empty axis must hide no other.
  auto claimed = static_cast<double>(element_bytes_);
  for (const std::int64_t side : header_.shape) claimed *= static_cast<double>(std::max<std::int64_t>(side, 1));
  if (claimed < 0x1p53 && std::ranges::count(header_.shape, 0) > 0) claimed = 0;
  if (claimed >= 0x1p53 || claimed != static_cast<double>(bytes_left_)) {
    throw BadInput(fmt::format("{} is damaged: its shape {} needs {:.0f} bytes, but it holds {}", name_,
                               shape_text(header_.shape), claimed, bytes_left_));
  }
  bytes_ = bytes_left_;
}

void StoredArray::parse_header(std::string_view text) {
  const std::string_view type = after_dict_key(text, "descr");
  const std::string_view order = after_dict_key(text, "fortran_order");
  const std::string_view shape = after_dict_key(text, "shape");
  if (type.starts_with('[')) throw BadInput(name_ + " holds records with named fields; save each as an array");
  has_fortran_order_ = order.starts_with("True");
  if (type.empty() || (!has_fortran_order_ && !order.starts_with("False")) || !shape.starts_with('('))
    throw BadInput(name_ + " has a damaged header");
  header_.type = split_at_first(type.substr(1), type.front()).first;
  element_bytes_ = ElementType::of(name_, header_.type).bytes;
  // Python 2 wrote an L after a long number.
  for (const std::string_view word : split(split_at_first(shape, ')').first, "(, L")) {
    const auto side = parse_number<std::int64_t>(word);
    if (!side || *side < 0) throw BadInput(name_ + " has a damaged header");
    header_.shape.push_back(*side);
  }
}

/// The buffer grows only as bytes come, so a size that is untrue costs no memory.
void StoredArray::fill_buffer(std::int64_t bytes) {
  if (bytes > bytes_left_) throw BadInput(name_ + " is cut short");
  for (std::int64_t done = 0; done < bytes;) {
    const std::int64_t wanted = std::min(bytes - done, kNpyChunkBytes);
    if (std::ssize(buffer_) < done + wanted) buffer_.resize(done + wanted);
    if (std::cmp_not_equal(read_(&buffer_[done], wanted), wanted)) throw BadInput(name_ + " is cut short");
    done += wanted;
  }
  buffer_.resize(bytes);
  bytes_left_ -= bytes;
  // Only a read at the end compares the checksum.
  if (char spare = 0; bytes_left_ == 0 && read_(&spare, 1) != 0) throw BadInput(name_ + " is longer than it says");
}

ArrayView StoredArray::view_of(std::vector<std::int64_t> shape, std::int64_t first_side, const char* data) const {
  ArrayView view{header_.type, std::move(shape), data};
  std::int64_t stride = element_bytes_;
  for (std::size_t axis = 0; has_fortran_order_ && axis < view.shape.size(); ++axis) {
    view.strides.push_back(stride);
    stride *= axis == 0 ? first_side : view.shape[axis];
  }
  return view;
}

void StoredArray::gather_window(std::int64_t count) {
  constexpr std::int64_t kWindowBytes = 32 << 20;
  const std::int64_t entries = header_.shape.front();
  window_first_ = entries_given_;
  window_count_ =
      std::clamp(kWindowBytes / std::max<std::int64_t>(bytes_of_entry(), 1), count, entries - window_first_);
  if (window_count_ == entries) return fill_buffer(bytes_);
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  if (unpacked_.number() < 0) unpacked_ = unnamed_file_in(folder);
  while (bytes_left_ > 0) {
    fill_buffer(std::min(bytes_left_, kNpyChunkBytes));
    write_all(unpacked_.number(), buffer_, folder);
  }
  buffer_.resize(window_count_ * bytes_of_entry());
  const std::int64_t run_bytes = window_count_ * element_bytes_;
  for (std::int64_t run = 0; run * run_bytes < std::ssize(buffer_); ++run)
    read_back(unpacked_, (run * entries + window_first_) * element_bytes_,
              std::span(buffer_).subspan(run * run_bytes, run_bytes));
}

ArrayView StoredArray::next(std::int64_t count) {
  std::vector<std::int64_t> shape = header_.shape;
  shape.front() = count;
  if (!has_fortran_order_) {
    fill_buffer(count * bytes_of_entry());
  } else if (entries_given_ + count > window_first_ + window_count_) {
    gather_window(count);
  }
  const std::int64_t skipped = has_fortran_order_ && bytes_ > 0 ? entries_given_ - window_first_ : 0;
  entries_given_ += count;
  return view_of(std::move(shape), window_count_, buffer_.data() + skipped * element_bytes_);
}

ArrayView StoredArray::whole() {
  fill_buffer(bytes_);
  return view_of(header_.shape, header_.shape.empty() ? 0 : header_.shape.front(), buffer_.data());
}

std::string StoredArray::text() {
  const ElementType type = ElementType::of(name_, header_.type);
  if (!type.is_text() || bytes_ != type.bytes) throw BadInput(name_ + " must be one text");
  fill_buffer(bytes_);
  // A byte order mark tells the decoder that the characters have four bytes each.
  const std::string mark(type.is_big_endian ? "\0\0\xFE\xFF" : "\xFF\xFE\0\0", 4);
  const std::string text = type.kind == 'S' ? buffer_ : Decoder(mark).decode(mark + buffer_);
  return text.substr(0, text.find('\0'));
}

struct NumpyFile::Opened {
  Descriptor file;
  struct stat facts {};
  ZipArchive archive{nullptr, zip_discard};

  /// A checksum tells that only at the end, when cases of the changed file have been given out.
  void check_unchanged() const {
    struct stat now {};
    if (fstat(file.number(), &now) != 0 || now.st_size != facts.st_size || now.st_mtim.tv_sec != facts.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != facts.st_mtim.tv_nsec) {
      throw BadInput("this file has changed while it was being read");
    }
  }
};

NumpyFile::NumpyFile(TextInput& input, const std::filesystem::path& path, bool reads_through)
    : opened_(std::make_shared<Opened>()) {
  if (!starts_a_numpy_file(input.buffered())) throw BadInput("this is no .npz file, such as numpy.savez writes");
  const bool is_bare = input.buffered().starts_with(kNpyMagic);
  std::error_code ignored;
  const bool is_saved = path != "-" && std::filesystem::is_regular_file(path, ignored);
  const std::filesystem::path folder = is_saved ? "" : std::filesystem::temp_directory_path();
  Descriptor& file = opened_->file;
  file = is_saved ? Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) : unnamed_file_in(folder);
  for (; (reads_through || !is_saved) && input.peek() != TextInput::kEnd; input.skip(input.buffered().size())) {
    if (interrupted()) throw Interrupted();
    if (!is_saved) write_all(file.number(), input.buffered(), folder);
  }
  if (fstat(file.number(), &opened_->facts) != 0 || lseek(file.number(), 0, SEEK_SET) != 0)
    throw BadInput(fmt::format("cannot be read: {}", std::strerror(errno)));
  if (is_bare) {
    keys_.emplace_back();
    return;
  }

  std::FILE* stream = fdopen(fcntl(file.number(), F_DUPFD_CLOEXEC, 0), "rb");
  if (stream == nullptr) throw BadInput(fmt::format("cannot be read: {}", std::strerror(errno)));
  opened_->archive = zip_archive_on<BadInput>(zip_source_filep_create(stream, 0, -1, nullptr), ZIP_RDONLY,
                                              "this .npz is cut short or damaged: ");
  for (zip_int64_t index = 0; index < zip_get_num_entries(opened_->archive.get(), 0); ++index) {
    const char* found = zip_get_name(opened_->archive.get(), index, 0);
    const std::string_view name = found != nullptr ? found : "";
    if (name.ends_with(kNpyEnding) && name != kNpyEnding)
      keys_.emplace_back(name.substr(0, name.size() - kNpyEnding.size()));
  }
  if (keys_.empty()) throw BadInput("this zip file holds no NumPy array");
}

bool NumpyFile::has(std::string_view key) const { return std::ranges::count(keys_, key) > 0; }

StoredArray NumpyFile::open(std::string_view key) const {
  if (!opened_->archive) {
    const auto read = [opened = opened_, offset = off_t{0}](char* buffer, std::size_t size) mutable {
      const ssize_t count = std::max<ssize_t>(pread(opened->file.number(), buffer, size, offset), 0);
      opened->check_unchanged();
      offset += count;
      return static_cast<std::size_t>(count);
    };
    return {"the array", read, static_cast<std::uint64_t>(opened_->facts.st_size)};
  }
  // Deflate cannot do better.
  constexpr zip_uint64_t kMostCompression = 1032;
  zip_t* archive = opened_->archive.get();
  const std::string name(key);
  const std::string member = name + std::string(kNpyEnding);
  zip_stat_t facts{};
  zip_file_t* file =
      zip_stat(archive, member.c_str(), 0, &facts) == 0 ? zip_fopen(archive, member.c_str(), 0) : nullptr;
  if (file == nullptr) throw BadInput(fmt::format("{} cannot be read: {}", name, zip_strerror(archive)));
  // The archive must outlive its member.
  const std::shared_ptr<zip_file_t> stream(file, [opened = opened_](zip_file_t* each) { zip_fclose(each); });
  if (facts.comp_method != ZIP_CM_STORE && facts.comp_method != ZIP_CM_DEFLATE)
    throw BadInput(name + " is not compressed as numpy.savez_compressed does it");
  if (std::cmp_greater(facts.comp_size, opened_->facts.st_size) ||
      facts.size > facts.comp_size * (facts.comp_method == ZIP_CM_STORE ? 1 : kMostCompression)) {
    throw BadInput(fmt::format("{} is damaged: it claims {} bytes, which this file cannot hold", name, facts.size));
  }
  const auto read = [opened = opened_.get(), stream, name](char* buffer, std::size_t size) {
    const zip_int64_t count = zip_fread(stream.get(), buffer, size);
    opened->check_unchanged();
    if (count < 0) throw BadInput(fmt::format("{} is damaged: {}", name, zip_file_strerror(stream.get())));
    return static_cast<std::size_t>(count);
  };
  return {name, read, facts.size};
}

Array text_array(std::string_view text) {
  std::vector<int> characters;
  while (!text.empty()) characters.push_back(take_code_point(text));
  Array array = empty_array(fmt::format("<U{}", std::max<std::size_t>(characters.size(), 1)), {});
  for (std::size_t place = 0; place < characters.size(); ++place)
    set_element(array, place, characters[place] < 0 ? int{U'\uFFFD'} : characters[place]);
  return array;
}

void NpzWriter::append(const Arrays& arrays) {
  for (const auto& [key, array] : arrays) append(key, array);
}

void NpzWriter::append(const std::string& key, const Array& array) {
  const auto [found, is_new] = members_.try_emplace(key);
  Member& member = found->second;
  if (is_new) member = {array.type, array.shape, unnamed_file_in(path_.parent_path())};
  if (member.type != array.type) {
    if (member.type == "<f8") return append(key, widened(array));
    widen(member);
  }
  if (!is_new) member.shape.front() += array.shape.front();
  write_all(member.file.number(), {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()}, path_);
  member.bytes += std::ssize(array.bytes);
}

void NpzWriter::widen(Member& member) const {
  Descriptor wide = unnamed_file_in(path_.parent_path());
  for (std::int64_t done = 0; done < member.bytes; done += kNpyChunkBytes) {
    Array floats = empty_array("<f4", {std::min(member.bytes - done, kNpyChunkBytes) / 4});
    read_back(member.file, done, {reinterpret_cast<char*>(floats.bytes.data()), floats.bytes.size()});
    const Array doubles = widened(floats);
    write_all(wide.number(), {reinterpret_cast<const char*>(doubles.bytes.data()), doubles.bytes.size()}, path_);
  }
  member = {"<f8", member.shape, std::move(wide), 2 * member.bytes};
}

std::int64_t NpzWriter::length_of(std::string_view key) const {
  const auto found = members_.find(key);
  return found == members_.end() ? 0 : found->second.shape.front();
}

void NpzWriter::commit() {
  // The first day that a zip file can name, so that the time of writing changes no byte.
  constexpr zip_uint16_t kFirstOf1980 = 1 << 5 | 1;
  const std::string failed = path_.string() + ": cannot be written: ";
  std::exception_ptr failure;
  ZipOutputStream output(failure, output_);
  std::deque<NpyStream> streams;
  ZipArchive archive = zip_archive_on<CannotFinish>(output.source(), ZIP_CREATE | ZIP_TRUNCATE, failed);
  const auto check = [&](bool has_worked) {
    if (failure) std::rethrow_exception(failure);
    if (!has_worked) throw CannotFinish(failed + zip_strerror(archive.get()));
  };
  for (auto& [key, member] : members_) {
    zip_source_t* source =
        streams.emplace_back(failure, npy_header(member.type, member.shape), std::move(member.file), member.bytes)
            .source();
    const zip_int64_t index = zip_file_add(archive.get(), (key + std::string(kNpyEnding)).c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    check(index >= 0 && zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0 &&
          zip_file_set_dostime(archive.get(), index, 0, kFirstOf1980, 0) == 0);
  }
  // Closing frees the archive, but only if it works.
  zip_t* closing = archive.release();
  if (zip_close(closing) != 0) archive.reset(closing);
  check(!archive);
  output_.commit();
}

}  // namespace gridbench
