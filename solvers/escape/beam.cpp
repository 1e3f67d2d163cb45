// Beam search: of all the crowds that one more command leads to, keep the `width` lightest that are new.
//
// Narrow beams first find which way of weighing crowds suits the board. Each beam stops at the length of the best word
// so far, starting from the greedy one, so there always is a word. Crowds are told apart by a hash: a collision can
// lose a crowd, but never makes a word invalid.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solvers/escape/parts/crowd_weights.hpp"
#include "solvers/escape/parts/searches.hpp"

namespace gridbench::escape {
namespace {

constexpr int kWidest = 1 << 20;
constexpr std::size_t kSeenPerWidth = 32;

class Beam {
 public:
  /// At most what each unit of width takes, in a search of at most `longest` commands.
  static std::size_t bytes_per_width(const Board& board, std::size_t longest) {
    return 2 * (board.last_position() * sizeof(Position) + sizeof(std::size_t)) + longest * sizeof(Step) +
           kCommands * sizeof(Candidate) + 2 * kSeenPerWidth * sizeof(std::uint64_t);
  }
  static std::size_t fixed_bytes(const Board& board) {
    return (board.last_position() + 1) * (sizeof(Weights) + 2 * sizeof(std::uint64_t) + 3 * sizeof(Position)) + 1024;
  }

  Beam(const Board& board, Weighing weighing, std::size_t width, std::size_t longest, Context& context)
      : board_(board),
        width_(width),
        longest_(longest),
        context_(context),
        weights_(weights_of(board, weighing, context)),
        keys_(board.last_position() + 1, context.heap()),
        last_visit_(board.last_position() + 1, context.heap()),
        seen_(std::bit_ceil(kSeenPerWidth * width), context.heap()),
        candidates_(context.heap()),
        steps_(context.heap()),
        current_(context.heap()),
        next_(context.heap()) {
    std::uint64_t key = 0;
    for (int position = 1; position <= board.last_position(); ++position) {
      keys_[position] = key = (key ^ key >> 29) * 0xBF58476D1CE4E5B9 + 0x9E3779B97F4A7C15;
    }
    candidates_.reserve(kCommands * width);
    steps_.reserve(longest * width);
    for (Level* level : {&current_, &next_}) {
      level->members.reserve(width * board.last_position() + 1);
      level->ends.reserve(width);
    }
  }

  /// Empty unless there is one of at most `longest` commands.
  std::optional<std::string> find_word() {
    current_.members.resize(board_.last_position());
    std::iota(current_.members.begin(), current_.members.end(), 1);
    current_.ends.push_back(current_.members.size());
    for (std::size_t length = 1; length <= longest_ && !current_.ends.empty(); ++length) {
      choose_candidates();
      advance();
      if (!candidates_.empty() && current_.crowd(0).empty()) return word_to_lightest(length);
    }
    return std::nullopt;
  }

 private:
  /// kCommands times the parent's index in its level, plus the command.
  using Step = std::uint32_t;
  struct Candidate {
    float weight;
    Step step;
    friend bool operator<(Candidate left, Candidate right) { return left.rank() < right.rank(); }
    /// The bits of a float that is not negative are in its order.
    std::uint64_t rank() const { return std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | step; }
  };
  /// Crowds, one after another.
  struct Level {
    explicit Level(std::pmr::memory_resource* heap) : members(heap), ends(heap) {}
    std::span<const Position> crowd(std::size_t index) const {
      return std::span(members).first(ends[index]).subspan(index == 0 ? 0 : ends[index - 1]);
    }
    std::pmr::vector<Position> members;
    std::pmr::vector<std::size_t> ends;
  };

  std::string word_to_lightest(std::size_t length) const {
    std::string word(length, ' ');
    for (std::size_t index = 0; length-- > 0;) {
      const Step step = steps_[length * width_ + index];
      word[length] = letter_of(step % kCommands);
      index = step / kCommands;
    }
    return word;
  }

  /// Visits where each member goes, or kOut if another member has got there first.
  template <class Visit>
  void move(Step step, Visit visit) {
    const std::uint64_t now = ++visits_;
    for (const Position member : current_.crowd(step / kCommands)) {
      const Position position = board_.after(member, step % kCommands);
      visit(position * static_cast<int>(std::exchange(last_visit_[position], now) != now));
    }
  }

  /// Leaves the lightest new children in candidates_, in order. The order is total, so the result is reproducible.
  void choose_candidates() {
    candidates_.clear();
    for (Step step = 0; step < kCommands * current_.ends.size(); ++step) {
      Weights sums{};
      std::uint64_t hash = 0;
      move(step, [&](int position) {
        for (int heading = 0; heading < kHeadings; ++heading) sums[heading] += weights_[position][heading];
        hash += keys_[position];
      });
      const float weight = std::ranges::min(sums);
      const bool seen = std::exchange(seen_[hash >> std::countl_zero(seen_.size() - 1)], hash) == hash;
      if (weight == 0 || !seen) candidates_.push_back({weight, step});
      if (step % 1024 == 0) context_.check_time();
    }
    context_.count_expanded(current_.ends.size());
    if (candidates_.size() > width_) {
      std::nth_element(candidates_.begin(), candidates_.begin() + width_, candidates_.end());
      candidates_.resize(width_);
    }
    std::sort(candidates_.begin(), candidates_.end());
  }

  void advance() {
    const std::size_t first_step = steps_.size();
    steps_.resize(first_step + width_);
    next_.ends.clear();
    std::size_t size = 0;
    for (const Candidate& candidate : candidates_) {
      steps_[first_step + next_.ends.size()] = candidate.step;
      next_.members.resize(size + current_.crowd(candidate.step / kCommands).size());
      move(candidate.step, [&](int position) {
        next_.members[size] = position;
        size += position != kOut ? 1 : 0;
      });
      next_.ends.push_back(size);
    }
    current_.members.swap(next_.members);
    current_.ends.swap(next_.ends);
  }

  const Board& board_;
  std::size_t width_;
  std::size_t longest_;
  Context& context_;
  std::pmr::vector<Weights> weights_;
  std::pmr::vector<std::uint64_t> keys_;  ///< A crowd's hash is the sum of its members' keys.
  std::pmr::vector<std::uint64_t> last_visit_;
  std::uint64_t visits_ = 0;
  std::pmr::vector<std::uint64_t> seen_;  ///< Hashes of recent crowds. A new one replaces an old one in its slot.
  std::pmr::vector<Candidate> candidates_;
  std::pmr::vector<Step> steps_;  ///< width_ for each depth.
  Level current_;
  Level next_;
};

/// Whether it did shorten `word`.
bool try_beam(const Board& board, Weighing weighing, std::size_t width, std::string& word, Context& context) {
  const std::size_t bytes = context.bytes_left() - std::min(context.bytes_left(), Beam::fixed_bytes(board));
  width = std::min(width, bytes / Beam::bytes_per_width(board, word.size()));
  if (width == 0 || word.empty()) return false;
  std::optional<std::string> shorter = Beam(board, weighing, width, word.size() - 1, context).find_word();
  if (!shorter) return false;
  word = *std::move(shorter);
  context.report_upper_bound(std::ssize(word));
  return true;
}

/// Time goes with the width times the word's length, so this keeps it to seconds on any board.
int usual_width(std::size_t greedy_length) {
  constexpr std::size_t kUsualWidth = 8192;
  constexpr std::size_t kMostCrowds = 1 << 21;
  return std::clamp<std::size_t>(kMostCrowds / greedy_length, 1, kUsualWidth);
}

SolveFunction prepare(const Options& options) {
  std::optional<int> width;
  if (options.text("width") != "auto") width = options.integer("width", 1, kWidest);
  return [width, pairs = options.flag("pairs")](const Instance& instance, Context& context) {
    const Board board(*instance.grid, context);
    if (!board.solvable()) return Answer::no_way();
    const int lower_bound = quick_lower_bound(board);
    context.report_lower_bound(lower_bound);
    std::string word = greedy_word(board, context);
    if (std::ssize(word) > lower_bound) shorten_by_beam(board, width.value_or(usual_width(word.size())), word, context);
    if (pairs && std::ssize(word) > lower_bound) pair_lower_bound(board, context);
    return Answer::of_moves(std::move(word));
  };
}

}  // namespace

void shorten_by_beam(const Board& board, int width, std::string& word, Context& context) {
  // Short words differ by a move or two, which only wide pilot runs can tell from chance. Those are cheap as well.
  constexpr std::size_t kLongestShortWord = 64;
  constexpr int kWidthPerPilotWidth = 16;
  const int pilot_width = word.size() <= kLongestShortWord ? width : std::max(width / kWidthPerPilotWidth, 1);
  Weighing best = Weighing::eighth_power_of_distance;  // If no pilot run beats greedy, the board is likely a maze.
  for (const Weighing weighing : kWeighings) {
    if (try_beam(board, weighing, pilot_width, word, context)) best = weighing;
  }
  if (pilot_width < width) try_beam(board, best, width, word, context);
}

Solver beam_solver() {
  return {
      .name = "beam",
      .summary = "beam search: a short valid word, with a proven lower bound",
      .problems = {Problem::escape},
      .prepare = prepare,
      .options = {{"width", "auto", "how many sets are kept after each command; auto is 8192, or less for long words"},
                  {"pairs", "on", "raise the lower bound to what the hardest pair needs"}},
      .exact = false};
}

}  // namespace gridbench::escape
