#include "harness/process/message.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "base/errors.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kMostDescriptors = 4;
/// Twice what the largest grid takes.
constexpr std::uint64_t kMostMessageBytes = std::uint64_t{1} << 32;

struct DescriptorRoom {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> bytes{};
};

bool receive_bytes(int socket, std::span<char> bytes, std::vector<Descriptor>& descriptors, const Message::Wait& wait) {
  while (!bytes.empty()) {
    iovec part{bytes.data(), bytes.size()};
    DescriptorRoom room;
    msghdr header{};
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = room.bytes.data();
    header.msg_controllen = room.bytes.size();
    const ssize_t count = recvmsg(socket, &header, MSG_CMSG_CLOEXEC | (wait ? MSG_DONTWAIT : 0));
    if (count < 0 && (errno == EINTR || (errno == EAGAIN && wait(POLLIN)))) continue;
    if (count <= 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
      std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
      std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
      for (const int number : numbers) descriptors.emplace_back(number);
    }
  }
  return true;
}

}  // namespace

Message& Message::put(const std::vector<std::string>& texts) {
  put(std::uint64_t{texts.size()});
  for (const std::string& text : texts) put(text);
  return *this;
}

std::vector<std::string> Message::take_texts() {
  std::vector<std::string> texts;
  for (auto left = take<std::uint64_t>(); left > 0; --left) texts.push_back(take_text());
  return texts;
}

std::string_view Message::take_view(std::size_t size) {
  if (size > bytes_.size() - taken_) throw CannotFinish("a message from a solver's process is damaged");
  return {bytes_.data() + std::exchange(taken_, taken_ + size), size};
}

bool Message::send(int socket, std::span<const int> descriptors, const Wait& wait) {
  const Header start{bytes_.size(), kind_};
  std::memcpy(bytes_.data(), &start, sizeof start);
  for (std::span<char> left = bytes_; !left.empty();) {
    iovec part{left.data(), left.size()};
    DescriptorRoom room;
    msghdr header{};
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    if (!descriptors.empty()) {
      header.msg_control = room.bytes.data();
      header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
      cmsghdr* rights = CMSG_FIRSTHDR(&header);
      rights->cmsg_level = SOL_SOCKET;
      rights->cmsg_type = SCM_RIGHTS;
      rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
      std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
    }
    const ssize_t count = sendmsg(socket, &header, MSG_NOSIGNAL | (wait ? MSG_DONTWAIT : 0));
    if (count < 0 && (errno == EINTR || (errno == EAGAIN && wait(POLLOUT)))) continue;
    if (count < 0) return false;
    left = left.subspan(static_cast<std::size_t>(count));
    descriptors = {};
  }
  return true;
}

std::optional<Message> Message::receive(int socket, const Wait& wait) {
  Message message;
  Header start{};
  if (!receive_bytes(socket, message.bytes_, message.descriptors_, wait)) return std::nullopt;
  std::memcpy(&start, message.bytes_.data(), sizeof start);
  if (start.size < sizeof start || start.size > kMostMessageBytes) return std::nullopt;
  message.kind_ = start.kind;
  message.bytes_.resize(start.size);
  if (!receive_bytes(socket, std::span(message.bytes_).subspan(sizeof start), message.descriptors_, wait))
    return std::nullopt;
  return message;
}

}  // namespace gridbench
