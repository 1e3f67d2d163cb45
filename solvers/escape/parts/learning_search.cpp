// Iterative deepening with tuple bounds and learned failures, on one thread or several.
//
// For several threads, a length is split into tasks: the prefixes of some depth, in dictionary order. Threads take
// them in that order, and a task is abandoned only once an earlier one has a word. The earliest task with a word
// therefore always finishes, so the answer does not depend on the threads.
#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>
#include <list>
#include <mutex>
#include <vector>

#include "solvers/escape/parts/proof_writer.hpp"
#include "solvers/escape/parts/prover.hpp"
#include "solvers/escape/parts/searches.hpp"

namespace gridbench::escape {
namespace {

constexpr std::size_t kNoTask = std::numeric_limits<std::size_t>::max();
/// A thread with less memory than this would forget more than it adds.
constexpr std::size_t kLeastBytesPerThread = 4 << 20;
constexpr std::size_t kExchangeCapacity = 1024;
constexpr std::size_t kTasksPerThread = 256;
constexpr std::uint64_t kNodesBeforeThreads = 2000;
constexpr std::uint64_t kNodesBeforeSkipping = 4000;
/// Triples are tabled once the search has taken a node for this many rows of a level.
constexpr std::uint64_t kTripleRowsPerNode = 16;
/// The beam is there for the user's sake, so it gets a small share of the time.
constexpr std::uint64_t kNodesPerBeamWidth = 1024;
constexpr std::uint64_t kWidestBeam = 16384;

template <class Moves>
class LearningSearch {
 public:
  LearningSearch(const Board& board, ExactSettings settings, Context& context)
      : board_(board),
        settings_(settings),
        context_(context),
        moves_(board),
        tuples_(board, moves_, settings.pairs, context),
        provers_(context.heap()),
        valid_word_(greedy_word(board, context)) {}

  Answer solve(int lower_bound) {
    tuples_.extend_to(lower_bound);
    while (tuples_.find(moves_.everyone(), {}, lower_bound)) tuples_.extend_to(++lower_bound);
    // A quarter of the memory is for triples, half for failures, and the rest for tasks and the beam.
    bytes_ = context_.bytes_left();
    threads_ = std::clamp<std::size_t>(bytes_ / kLeastBytesPerThread, 1, context_.threads());
    add_prover();

    // The first in dictionary order among the words of at most some length. If none is shorter, it is the answer.
    std::optional<std::string> first_word;
    while (!first_word || std::ssize(*first_word) > lower_bound) {
      context_.report_lower_bound(lower_bound);
      improve_upper_bound(lower_bound);
      const int length = first_word ? std::ssize(*first_word) - 1 : next_length(lower_bound);
      if (auto word = search(length)) {
        first_word = valid_word_ = *std::move(word);
        context_.report_upper_bound(std::ssize(valid_word_));
      } else {
        lower_bound = length + 1;
      }
    }
    context_.report_lower_bound(lower_bound);
    if (settings_.proof != nullptr) prove(*first_word);
    return Answer::of_moves(*first_word);
  }

 private:
  using Set = typename Moves::Set;

  /// A prefix, and where it leads.
  struct Task {
    Set positions;
    PackedWord prefix = 0;
  };

  /// A large core is known only to the thread that learned it, so the others are asked before a new search.
  void prove(const std::string& word) {
    struct alignas(64) Lock : std::mutex {};
    std::pmr::vector<Lock> locks(provers_.size(), context_.heap());
    const auto core_of = [&](int thread, const Set& positions, int moves_left) {
      if (const auto tuple = tuples_.find(positions, {}, moves_left)) return *tuple;
      for (std::size_t asked = 0; asked < locks.size(); ++asked) {
        const std::size_t owner = (thread + asked) % locks.size();
        const std::lock_guard lock(locks[owner]);
        if (const auto core = std::next(provers_.begin(), owner)->known_core(positions, moves_left)) return *core;
      }
      const std::lock_guard lock(locks[thread]);
      return std::next(provers_.begin(), thread)->new_core(positions, moves_left);
    };
    write_proof(*settings_.proof, board_, Answer::of_moves(word), core_finder(board_, moves_, context_, core_of),
                provers_.size(), context_);
  }

  bool has_spent(std::uint64_t nodes) const { return !settings_.lazy || expanded_ >= nodes; }

  void add_prover() { provers_.emplace_back(moves_, tuples_, settings_, bytes_ / 2 / threads_, context_); }

  /// A length that fails shows that the one below it does, so a long search leaves out every other one.
  int next_length(int lower_bound) const {
    return lower_bound + (expanded_ >= kNodesBeforeSkipping && lower_bound < std::ssize(valid_word_) ? 1 : 0);
  }

  std::optional<std::string> search(int length) {
    tuples_.extend_to(length);
    if (settings_.triples && has_spent(tuples_.triple_rows() / kTripleRowsPerNode)) tuples_.add_triples(bytes_ / 4);
    if (threads_ > 1 && !exchange_ && has_spent(kNodesBeforeThreads)) {
      while (std::ssize(provers_) < threads_) add_prover();
      exchange_.emplace(kExchangeCapacity, context_.heap());
      for (Prover<Moves>& prover : provers_) prover.join(*exchange_);
      arena_.emplace(threads_);
    }
    std::optional<std::string> word = exchange_ ? search_together(length) : search_alone(length);
    for (Prover<Moves>& prover : provers_) {
      const std::uint64_t nodes = prover.take_expanded();
      expanded_ += nodes;
      context_.count_expanded(nodes);
    }
    return word;
  }

  void improve_upper_bound(int lower_bound) {
    const int width = std::min(expanded_ / kNodesPerBeamWidth, kWidestBeam);
    if (width <= 2 * beam_width_ || std::ssize(valid_word_) == lower_bound) return;
    beam_width_ = width;
    shorten_by_beam(board_, width, valid_word_, context_);
  }

  std::optional<std::string> search_alone(int length) {
    const std::atomic<std::size_t> first_solved = kNoTask;
    return provers_.front().find_word(moves_.everyone(), length, 0, first_solved);
  }

  /// The prefixes one command longer that leave no stuck tuple.
  std::pmr::vector<Task> extended(const std::pmr::vector<Task>& tasks, int moves_left) const {
    std::pmr::vector<Task> longer(context_.heap());
    longer.reserve(kCommands * tasks.size());
    for (const Task& task : tasks) {
      for (Command command = 0; command < kCommands; ++command) {
        const Set child = moves_.after(task.positions, command);
        if (!tuples_.find(child, {}, moves_left)) longer.push_back({child, kCommands * task.prefix + command});
      }
    }
    return longer;
  }

  std::optional<std::string> search_together(int length) {
    std::pmr::vector<Task> tasks({Task{moves_.everyone()}}, context_.heap());
    int depth = 0;
    while (tasks.size() < kTasksPerThread * provers_.size() && depth < std::min(length / 2, kLongestPackedWord)) {
      tasks = extended(tasks, length - ++depth);
    }

    std::atomic<std::size_t> next_task = 0;
    std::atomic<std::size_t> first_solved = kNoTask;
    std::mutex mutex;
    std::string word;
    const auto work = [&](int thread) {
      Prover<Moves>& prover = *std::next(provers_.begin(), thread);
      for (std::size_t task = next_task++; task < std::min(tasks.size(), first_solved.load()); task = next_task++) {
        const auto suffix = prover.find_word(tasks[task].positions, length - depth, task, first_solved);
        if (!suffix) continue;
        const std::lock_guard lock(mutex);
        if (task > first_solved) continue;
        first_solved = task;
        word = *suffix;
      }
    };
    arena_->execute([&] { tbb::parallel_for(0, static_cast<int>(provers_.size()), work, tbb::simple_partitioner()); });

    if (first_solved == kNoTask) return std::nullopt;
    return unpacked(tasks[first_solved].prefix, depth) + word;
  }

  const Board& board_;
  ExactSettings settings_;
  Context& context_;
  Moves moves_;
  TupleBounds<Moves> tuples_;
  std::pmr::list<Prover<Moves>> provers_;
  std::optional<FailureExchange<Set>> exchange_;
  std::optional<tbb::task_arena> arena_;
  std::size_t bytes_ = 0;
  int threads_ = 1;
  std::uint64_t expanded_ = 0;
  int beam_width_ = 0;
  std::string valid_word_;  ///< The shortest known, which gives the upper bound.
};

}  // namespace

Answer search_shifted_sets(const Board& board, int lower_bound, ExactSettings settings, Context& context) {
  return with_narrowest_set(board, [&]<int Words>() {
    return LearningSearch<ShiftMoves<Words>>(board, settings, context).solve(lower_bound);
  });
}

Answer search_numbered_sets(const Board& board, int lower_bound, ExactSettings settings, Context& context) {
  return LearningSearch<NumberedMoves>(board, settings, context).solve(lower_bound);
}

}  // namespace gridbench::escape
