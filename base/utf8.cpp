#include "base/utf8.hpp"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace gridbench {

Decoder::Decoder(std::string_view start) {
  UErrorCode error = U_ZERO_ERROR;
  const auto size = static_cast<std::int32_t>(std::min<std::size_t>(start.size(), 8));
  if (const char* encoding = ucnv_detectUnicodeSignature(start.data(), size, nullptr, &error)) {
    converter_.reset(ucnv_open(encoding, &error), ucnv_close);
  }
}

std::string Decoder::decode(std::string bytes, bool are_last) {
  if (!converter_) return bytes;
  constexpr std::size_t kRoomForSplitCharacter = 4;
  std::u16string wide(bytes.size() + kRoomForSplitCharacter, u'\0');
  const char* source = bytes.data();
  char16_t* target = wide.data();
  UErrorCode error = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &target, target + wide.size(), &source, source + bytes.size(), nullptr,
                 static_cast<UBool>(are_last), &error);
  const auto size = static_cast<std::int32_t>(std::remove(wide.data(), target, u'\uFEFF') - wide.data());
  std::string text;
  icu::UnicodeString(wide.data(), size).toUTF8String(text);
  return text;
}

std::string plain_text(std::string bytes) {
  constexpr std::string_view kControlZ = "\x1A";
  Decoder decoder(bytes);
  std::string decoded = decoder.decode(std::move(bytes));
  if (decoded.find('\r') == std::string::npos && decoded.find(kControlZ) == std::string::npos) return decoded;

  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
    text += trimmed(rest.substr(0, length), kControlZ);
    rest.remove_prefix(length);
    if (rest.empty()) break;
    text += '\n';
    // A program that writes CRLF to a stream which translates LF gives CR CR LF.
    rest.remove_prefix(rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1);
  }
  return text;
}

std::string as_utf8(const std::string& text) {
  std::string mended;
  icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())}).toUTF8String(mended);
  return mended;
}

std::string_view hint_at_zero_bytes(std::string_view text) {
  return text.find('\0') == std::string_view::npos ? ""
                                                   : " (it has zero bytes, as UTF-16 without a byte order mark has)";
}

int take_code_point(std::string_view& text) {
  const auto size = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t taken = 0;
  UChar32 code_point = 0;
  U8_NEXT(text.data(), taken, size, code_point);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro.
  text.remove_prefix(taken);
  return code_point;
}

bool is_letter(int code_point) { return u_isalpha(code_point) != 0; }

}  // namespace gridbench
