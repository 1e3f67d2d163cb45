#include "problems/cases/preamble.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/title.hpp"

namespace gridbench {

bool Preamble::is_title(std::string_view text) const { return titles_ < kMostTitles && gridbench::is_title(text); }

void Preamble::add(std::string_view text, std::int64_t line) {
  if (!text.starts_with('#')) {
    if (titles_++ == 0) first_title_line_ = line;
  } else if (first_drawn_line_ == 0 && !is_in_words(text)) {
    // A rule of # alone is a banner, and "# 1" a note.
    const std::string_view row = trimmed(text);
    if (std::ranges::count(row, '#') > 1 && row.find_first_not_of('#') != std::string_view::npos)
      first_drawn_line_ = line;
  }
}

void Preamble::check_nothing_was_missed(const std::string& file) const {
  if (first_drawn_line_ > 0) {
    throw bad_input_at(file, first_drawn_line_,
                       "this looks like a drawn maze, which needs import; in a file of cases, # starts a comment");
  }
  if (titles_ > 0) throw bad_input_at(file, first_title_line_, "no size line follows these words");
}

}  // namespace gridbench
