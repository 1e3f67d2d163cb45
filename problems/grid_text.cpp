
#include "problems/grid_text.hpp"

#include <set>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kEnoughToTell = 256;

/// Those that mark a maze's ends are not counted.
std::size_t different_letters_in(std::string_view text) {
  std::set<int> letters;
  for (text = text.substr(0, kEnoughToTell); !text.empty();) {
    if (const int character = take_code_point(text); is_letter(character)) letters.insert(character);
  }
  for (const char mark : std::string_view("SAGEB")) letters.erase(mark);
  return letters.size();
}

}  // namespace

bool is_title(std::string_view text) {
  text = text.substr(0, kEnoughToTell);
  text = text.substr(0, text.find_first_of("\r\n"));
  if (different_letters_in(text) < 2 || starts_a_map(text)) return false;
  const auto words = split(text, kCellSeparators);
  if (words.size() == 2 && same_ignoring_case(words[0], "version")) return false;
  // "3 mazes" is a title, but "3 4 rows and columns" and "3 # side" are size lines with a fault.
  const bool starts_with_digit = words[0].front() >= '0' && words[0].front() <= '9';
  return !starts_with_digit || words.size() == 1 || different_letters_in(words[1]) > 0;
}

bool is_in_words(std::string_view line) { return different_letters_in(line) > 2; }

}  // namespace gridbench
