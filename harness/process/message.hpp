// The messages between gridbench and the processes that work for it: plain bytes over a socket, each after its length.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/files.hpp"

namespace gridbench {

/// What is put into a message is taken out in the same order. Both ends are on one machine.
class Message {
 public:
  /// All but the first are for child.cpp.
  enum class Kind : std::uint64_t { ordinary, bad_input, cannot_finish, fork, collect, forget };

  /// Waits until the socket is ready for these poll() events. False to give up.
  using Wait = std::function<bool(short events)>;

  Message() : Message(Kind::ordinary) {}
  explicit Message(Kind kind) : kind_(kind), bytes_(sizeof(Header), '\0') {}

  Kind kind() const { return kind_; }

  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  Message& put(Number number) {
    return put_bytes(&number, sizeof number);
  }
  Message& put(std::string_view text) { return put(std::uint64_t{text.size()}).put_bytes(text.data(), text.size()); }
  Message& put(const std::vector<std::string>& texts);
  Message& put(std::optional<std::int64_t> number) { return number ? put(true).put(*number) : put(false); }
  Message& put_bytes(const void* data, std::size_t size) {
    bytes_.append(static_cast<const char*>(data), size);
    return *this;
  }

  /// These throw CannotFinish past the end.
  template <class Number>
  Number take() {
    Number number{};
    take_bytes(&number, sizeof number);
    return number;
  }
  std::string take_text() { return std::string(take_view(take<std::uint64_t>())); }
  std::vector<std::string> take_texts();
  std::optional<std::int64_t> take_optional() {
    return take<bool>() ? std::optional(take<std::int64_t>()) : std::nullopt;
  }
  void take_bytes(void* data, std::size_t size) { std::memcpy(data, take_view(size).data(), size); }

  /// The other end gets copies of `descriptors`. False if it is gone, or `wait` gave up.
  bool send(int socket, std::span<const int> descriptors = {}, const Wait& wait = {});
  /// Waits for a whole message. Empty if the other end is gone, or `wait` gave up.
  static std::optional<Message> receive(int socket, const Wait& wait = {});

  std::vector<Descriptor>& descriptors() { return descriptors_; }

 private:
  struct Header {
    std::uint64_t size;
    Kind kind;
  };

  std::string_view take_view(std::size_t size);

  Kind kind_;
  std::string bytes_;  ///< Starts with room for the header.
  std::size_t taken_ = sizeof(Header);
  std::vector<Descriptor> descriptors_;
};

}  // namespace gridbench
