#include "problems/cases/row_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"
#include "problems/grid_text.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace gridbench {
namespace {

// The fast path: a row of the digits 0 and 1 becomes packed bits, 64 at a time.

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kBlock = 16;

// A byte XOR '1' is 1 for a free cell, 0 for a wall, and has a higher bit set for anything else.
#ifdef __SSE2__  // Every x86-64 CPU has it.

class BlockPacker {
 public:
  std::uint64_t pack(const char* digits) {
    const __m128i bytes = _mm_xor_si128(_mm_loadu_si128(reinterpret_cast<const __m128i*>(digits)), _mm_set1_epi8('1'));
    seen_ = _mm_or_si128(seen_, bytes);
    return static_cast<unsigned>(_mm_movemask_epi8(_mm_slli_epi64(bytes, 7)));
  }
  bool saw_only_digits() const { return _mm_movemask_epi8(_mm_adds_epu8(seen_, _mm_set1_epi8(126))) == 0; }

 private:
  __m128i seen_ = _mm_setzero_si128();
};

#else

class BlockPacker {
 public:
  std::uint64_t pack(const char* digits) { return pack_eight(digits) | pack_eight(digits + 8) << 8; }
  bool saw_only_digits() const { return (seen_ & ~kOnes) == 0; }

 private:
  static constexpr std::uint64_t kOnes = 0x0101010101010101;

  /// The product gathers the low bit of each byte in the top byte.
  std::uint64_t pack_eight(const char* digits) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, digits, sizeof bytes);
    bytes ^= kOnes * '1';
    seen_ |= bytes;
    return (bytes * 0x0102040810204080) >> 56;
  }

  std::uint64_t seen_ = 0;
};

#endif

bool pack_short_row(std::string_view digits, std::uint64_t* words) {
  std::uint64_t word = 0;
  std::uint64_t seen = 0;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const std::uint64_t bit = static_cast<unsigned char>(digits[at] ^ '1');
    seen |= bit;
    word |= bit << at;
  }
  if (!digits.empty()) *words = word;
  return seen <= 1;
}

/// Writes a set bit for each '0', in the form of Grid::free_bits(). False if any byte is not '0' or '1'.
bool pack_digits(std::string_view digits, std::uint64_t* words) {
  if (digits.size() < kBlock) return pack_short_row(digits, words);
  BlockPacker packer;
  std::size_t at = 0;
  for (; at + 64 <= digits.size(); at += 64) {
    std::uint64_t word = 0;
    for (std::size_t bit = 0; bit < 64; bit += kBlock) word |= packer.pack(&digits[at + bit]) << bit;
    *words++ = word;
  }
  if (at < digits.size()) {
    std::uint64_t word = 0;
    for (; at + kBlock <= digits.size(); at += kBlock) word |= packer.pack(&digits[at]) << (at % 64);
    // The last block overlaps the one before it, so that nothing past the row is read.
    const std::size_t left = digits.size() - at;
    *words = word | packer.pack(&digits[digits.size() - kBlock]) >> (kBlock - left) << (at % 64);
  }
  return packer.saw_only_digits();
}

}  // namespace

RowReader::RowReader(LineWindow& line, Problem problem)
    : line_(line),
      problem_(problem),
      format_(input_format_of(problem)),
      padding_(kCellSeparators),
      has_values_(format_.has_costs || format_.numbers || !format_.kinds.empty()) {
  std::string all_bytes;
  int place = 0;
  for (const std::string& symbol : format_.symbols()) {
    const int kind = place++ - static_cast<int>(Symbol::goal);
    if (symbol.empty()) continue;
    const Token token = kind > 0 ? Token{Symbol::free, symbol.size(), 1.0 + kind}
                                 : Token{static_cast<Symbol>(place - 1), symbol.size()};
    symbols_[static_cast<unsigned char>(symbol.front())].emplace_back(symbol, token);
    all_bytes += symbol;
  }
  is_binary_ = !has_values_ && format_.free == "0" && all_bytes == "01";
  std::erase_if(padding_, [&](char byte) { return all_bytes.find(byte) != std::string::npos; });
}

Grid RowReader::read(const Heading& heading) {
  // The size line alone is not trusted with memory: past this much, the words grow with the rows that arrive.
  constexpr std::int64_t kTrustedWords = 8192;
  heading_ = heading;
  std::optional<std::int64_t>& cols = heading_.cols;
  words_.clear();
  if (heading.rows && cols) {
    words_.reserve(std::min(kTrustedWords, (*cols + 63) / 64 * *heading.rows) + GridLayout::kSpareWords);
  }
  start_ = goal_ = std::nullopt;

  bool on_one_line = heading.shares_line;
  std::int64_t cells_on_line = 0;
  for (row_ = 0; row_ != heading.rows; ++row_) {
    line_.input.give_up_after(TextInput::kMostIdleBytes + kMostBytesOfCell * cols.value_or(0), "a row");
    if (row_ > 0 && !line_.skip_any_of(padding_)) {
      if (on_one_line && !heading.shares_line) fail_row(cells_on_line);
      on_one_line = false;
      cells_on_line = 0;
      if (!line_.at_file_end()) line_.next_line();
    }
    if (!on_one_line && !go_to_row()) break;
    // A single column on one line is more likely a single row under a size line that is the wrong way round.
    const bool rest_may_follow = on_one_line || (row_ == 0 && heading.rows > 1 && cols > 1);
    const std::int64_t cells = read_packed_row() ? *cols : read_row(rest_may_follow && cols);
    if (!cols) cols = cells;
    cells_on_line += cells;
    if (cells != cols) fail_row(cells_on_line + count_cells_left());
    if (const int largest = heading.largest_side; std::max<std::int64_t>(row_ + 1, cells) > largest) {
      fail_in_case(fmt::format("the grid is past the limit of {0}x{0} for {1}", largest, name_of(problem_)));
    }
    on_one_line = on_one_line || line_.skip_any_of(padding_);
  }
  if (row_ == heading.rows && !heading.shares_line && line_.skip_any_of(padding_)) {
    fail_row(cells_on_line + count_cells_left());
  }

  Grid grid = GridLayout::adopt(row_, static_cast<int>(*cols), std::move(words_));
  if (has_values_) grid.set_values(std::exchange(values_, {}));
  return grid;
}

std::int64_t RowReader::cells_in(std::string_view line) const {
  for (std::int64_t cells = 0;; ++cells) {
    line.remove_prefix(std::min(line.find_first_not_of(padding_), line.size()));
    if (line.empty()) return cells;
    const std::size_t bytes = token_at(line).bytes;
    if (bytes == 0) return 0;
    line.remove_prefix(bytes);
  }
}

/// With the format's separator after it, unless that is padding.
RowReader::Token RowReader::token_at(std::string_view text) const {
  if (format_.has_costs) {
    Token token{Symbol::wall, text.starts_with(format_.wall) ? format_.wall.size() : 0};
    if (token.bytes == 0) {
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), token.value);
      if (error == std::errc() && token.value > 0) token.bytes = end - text.data();
      if (!std::isinf(token.value)) token.symbol = Symbol::free;
    }
    return token.bytes == text.size() || is_separator(text[token.bytes]) ? token : Token{};
  }
  Token longest = format_.numbers ? number_at(text) : Token{};
  for (const auto& [symbol, token] : symbols_[static_cast<unsigned char>(text.front())]) {
    if (token.bytes > longest.bytes && text.starts_with(symbol)) longest = token;
  }
  const bool ends_in_separator = longest.bytes > 0 && text.substr(longest.bytes).starts_with(format_.separator);
  if (ends_in_separator && padding_.find(format_.separator) == std::string::npos)
    longest.bytes += format_.separator.size();
  return longest;
}

/// Only one in the format's range.
RowReader::Token RowReader::number_at(std::string_view text) const {
  const std::string_view most = format_.separator.empty() ? text.substr(0, 1) : text;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(most.data(), most.data() + most.size(), number);
  const std::string_view rest = text.substr(end - most.data());
  const bool is_whole_word = rest.empty() || is_separator(rest.front()) || rest.starts_with(format_.separator);
  if (error != std::errc() || !is_whole_word || !format_.numbers->holds(number)) return {};
  return {Symbol::free, text.size() - rest.size(), static_cast<double>(number)};
}

/// From the start of a line. False where a grid with no stated count of rows has ended.
bool RowReader::go_to_row() {
  if (!heading_.rows && row_ > 0) return cells_in(line_.rest()) > 0;
  // An editor may have dropped the spaces that are all of a row's cells.
  const bool may_be_empty = format_.free == " " && heading_.rows && heading_.cols;
  while (!may_be_empty && !line_.skip_any_of(padding_) && !line_.at_file_end()) line_.next_line();
  if (!line_.at_file_end() && (!line_.rest().starts_with('#') || token_at(line_.rest()).bytes > 0)) return true;
  if (!heading_.rows) fail_in_case("there is no row");
  line_.input.fail(fmt::format("case {} has {} rows, but ends after {}", heading_.case_number, *heading_.rows, row_));
}

/// The usual row, digits with nothing or with one separator between them, 64 at a time. False for any other.
bool RowReader::read_packed_row() {
  if (!is_binary_ || !heading_.cols || line_.rest().size() >= TextInput::kLongestLine) return false;
  const std::string_view line = line_.rest();
  const auto cols = static_cast<std::size_t>(*heading_.cols);
  std::string_view digits = line.size() == cols ? line : trimmed(line, padding_);
  if (cols > 1 && digits.size() == 2 * cols - 1 && is_separator(digits[1])) {
    gathered_.resize(cols);
    bool is_regular = true;
    for (std::size_t col = 0; col < cols; ++col) gathered_[col] = digits[2 * col];
    for (std::size_t gap = 1; gap < digits.size(); gap += 2) is_regular &= digits[gap] == digits[1];
    if (is_regular) digits = gathered_;
  }
  if (digits.size() != cols) return false;
  const std::size_t first = words_.size();
  words_.resize(first + (digits.size() + 63) / 64);
  const bool is_packed = pack_digits(digits, &words_[first]);
  if (is_packed) {
    line_.skip(line.size());
  } else {
    words_.resize(first);
  }
  return is_packed;
}

/// Returns the cells that it read, which are as many as the columns if the row fits.
std::int64_t RowReader::read_row(bool rest_may_follow) {
  const std::int64_t cols = heading_.cols.value_or(Grid::kMaxCells);
  if (format_.has_costs) {
    const std::string_view row = trimmed(line_.rest().substr(0, TextInput::kLongestLine / 64), kCellSeparators);
    has_decimal_commas_ =
        row.find(',') != std::string_view::npos && row.find_first_of(";\t\"") != std::string_view::npos;
  }
  std::int64_t cells = 0;
  std::int64_t words = 0;
  for (bool word_goes_on = false; (word_goes_on || cells < cols || !rest_may_follow) && line_.skip_any_of(padding_);
       ++cells) {
    const std::string_view ahead = line_.rest();
    const Token token = token_at(ahead);
    if (token.bytes == 0) fail_cell(cells);
    if (cells == cols) fail_row(cells + count_cells_left());
    add_cell(token, cells);
    line_.skip(token.bytes);
    words += word_goes_on ? 0 : 1;
    word_goes_on = ahead.size() > token.bytes && !is_separator(ahead[token.bytes]);
  }
  // An editor may have dropped the spaces that are a row's last cells.
  for (; format_.free == " " && heading_.rows && heading_.cols > cells; ++cells) add_cell({Symbol::free, 0}, cells);
  // Digits in groups are more likely numbers that belong elsewhere.
  if (is_binary_ && cells == cols && words != 1 && words != cols) {
    fail_in_case("this row has separators between some cells but not between others");
  }
  return cells;
}

void RowReader::add_cell(const Token& token, std::int64_t col) {
  if (col % 64 == 0) words_.push_back(0);
  words_.back() |= static_cast<std::uint64_t>(token.symbol != Symbol::wall) << (col % 64);
  if (has_values_) values_.push_back(token.value);
  if (token.symbol != Symbol::start && token.symbol != Symbol::goal) return;
  const bool is_start = token.symbol == Symbol::start;
  if (std::exchange(is_start ? start_ : goal_, Cell{row_, static_cast<int>(col)})) {
    fail_in_case(fmt::format("there is a second {}", in_quotes(is_start ? format_.start : format_.goal)));
  }
}

std::int64_t RowReader::count_cells_left() {
  std::int64_t cells = 0;
  for (; cells <= kMostSurplusCells && line_.skip_any_of(padding_); ++cells) {
    const std::size_t bytes = token_at(line_.rest()).bytes;
    if (bytes == 0) fail_cell(heading_.cols.value_or(0) + cells);
    line_.skip(bytes);
  }
  return cells;
}

void RowReader::fail_row(std::int64_t cells) const {
  const char* hint = has_decimal_commas_               ? "; write a fraction with a point, as in 1.5"
                     : format_.has_costs && cells == 1 ? "; rows of digits with nothing between them need import"
                                                       : "";
  line_.input.fail(fmt::format("case {} has rows of {} cells, but this row has {}{}", heading_.case_number,
                               *heading_.cols, cells_in_row(cells, *heading_.cols), hint));
}

void RowReader::fail_cell(std::int64_t col) const {
  const std::string_view word = line_.rest().substr(0, line_.rest().find_first_of(padding_));
  if (format_.has_costs) {
    const std::optional<double> cost = parse_number<double>(word);
    const char* cause = has_decimal_commas_ ? "write a fraction with a point, as in 1.5"
                        : cost == 0 ? "0 is a wall in some tools and a free cell in others, so write # for a wall"
                        : cost < 0  ? "a cost must be above 0, and # is a wall"
                                    : "a cost is a number above 0, and # or inf is a wall";
    fail_in_case(fmt::format("the cost at row {}, column {} is {}; {}", row_, col, in_quotes(word), cause));
  }
  std::vector<std::string> symbols;
  if (format_.numbers) symbols.push_back("a whole number " + format_.numbers->in_words());
  for (const std::string& symbol : format_.symbols()) {
    if (!symbol.empty()) symbols.push_back(is_binary_ ? symbol : in_quotes(symbol));
  }
  const char* hint = format_.numbers || word.front() < '2' || word.front() > '9' ? ""
                     : heading_.case_number == 1 && words_.empty()
                         ? "; if this is a size line and the line above counts the cases, remove that line"
                         : "; if this is a size line, the case is short of rows";
  fail_in_case(fmt::format("a cell is {}{}{}, but this row has {}{}",
                           fmt::join(symbols.begin(), symbols.end() - 1, ", "), symbols.size() > 1 ? " or " : "",
                           symbols.back(), in_quotes(word), hint));
}

void RowReader::fail_in_case(const std::string& cause) const {
  line_.input.fail(fmt::format("in case {}, {}", heading_.case_number, cause));
}

}  // namespace gridbench
