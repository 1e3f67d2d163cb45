// One thread's depth-first search, which explains each failure by a small subset and learns that subset.
//
// A core of a set is a subset that cannot get out in the moves left, so no set that holds the core can.
// If each command's child has a core, then take an origin in the set for each of their members: every command takes
// these origins to a superset of a core, so together they are a core for one more move.
// Only sets with a core are cut, and commands are tried in order, so the first word found is the smallest.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solvers/escape/parts/failure_exchange.hpp"
#include "solvers/escape/parts/failure_index.hpp"
#include "solvers/escape/parts/searches.hpp"
#include "solvers/escape/parts/shrinking.hpp"
#include "solvers/escape/parts/tuple_bounds.hpp"

namespace gridbench::escape {

template <class Moves>
class alignas(64) Prover {
 public:
  using Set = typename Moves::Set;
  using Exchange = FailureExchange<Set>;

  Prover(const Moves& moves, const TupleBounds<Moves>& tuples, ExactSettings settings, std::size_t index_bytes,
         Context& context)
      : moves_(moves),
        tuples_(tuples),
        settings_(settings),
        context_(context),
        failures_(moves.places(), index_bytes, context.heap()),
        batch_(context.heap()) {}

  void join(Exchange& exchange) { exchange_ = &exchange; }

  /// The first word in dictionary order, of at most `length` commands, that takes `positions` out.
  /// Gives up, with no word, once `first_solved` is below `task`.
  std::optional<std::string> find_word(const Set& positions, int length, std::size_t task,
                                       const std::atomic<std::size_t>& first_solved) {
    task_ = task;
    first_solved_ = &first_solved;
    Set core;
    if (tuples_.find(positions, {}, length) || recall(positions, {}, length, core)) return std::nullopt;
    if (search<Purpose::answer>(positions, {}, length, core) != Found::solved) return std::nullopt;
    return std::string(backward_word_.rbegin(), backward_word_.rend());
  }

  /// For a proof: a learned core of `positions`, from the whole index.
  std::optional<Set> known_core(const Set& positions, int moves_left) {
    Set core;
    return failures_.find(positions.words, Set{}.words, moves_left, core.words) ? std::optional(core) : std::nullopt;
  }

  /// For a proof: searches for a core of `positions`. If they can get out after all, it gives them back.
  Set new_core(const Set& positions, int moves_left) {
    if (!settings_.learn) return positions;
    Set core;
    static const std::atomic<std::size_t> never_solved = SIZE_MAX;
    first_solved_ = &never_solved;
    return search<Purpose::answer>(positions, {}, moves_left, core) == Found::failed ? core : positions;
  }

  /// The nodes expanded since the last call.
  std::uint64_t take_expanded() { return expanded_ - std::exchange(taken_, expanded_); }

 private:
  /// Reading a block waits for memory, and most finds are in the first few. On a hard 18×18 board this limit spares
  /// nearly half of the reading, for 3% more nodes.
  static constexpr int kBlocksPerRecall = 4;
  /// Larger cores mostly cut sets near their own, which the same thread searches.
  static constexpr int kLargestShared = 16;
  static constexpr int kNodesBetweenPolls = 32;

  enum class Found { failed, solved, unknown };
  /// A drop test only asks whether a few positions fail, and gives up soon.
  enum class Purpose { answer, drop_test };
  /// For each command, the origins of its child's core.
  using Reasons = std::array<Set, kCommands>;

  /// On failure, sets `core`. It tries to stay within `preferred`, which the parent's core holds anyway.
  template <Purpose purpose>
  Found search(const Set& positions, const Set& preferred, int moves_left, Set& core) {
    if (positions.empty()) {
      if (purpose == Purpose::answer) backward_word_.clear();
      return Found::solved;
    }
    if (purpose == Purpose::drop_test && (--drop_test_nodes_left_ < 0 || moves_left < drop_test_floor_))
      return Found::unknown;
    if (++expanded_ % kNodesBetweenPolls == 0) poll();
    if (purpose == Purpose::answer && first_solved_->load(std::memory_order_relaxed) < task_) return Found::unknown;

    Reasons reasons;
    Set united;
    std::array<std::optional<Set>, kCommands> stuck_tuples;
    for (Command command = 0; command < kCommands; ++command) {
      const Set child = moves_.after(positions, command);
      const Set child_preferred = moves_.after(united | preferred, command);
      stuck_tuples[command] = tuples_.find(child, child_preferred, moves_left - 1);
      if (stuck_tuples[command]) continue;
      Set child_core;
      if (!recall(child, child_preferred, moves_left - 1, child_core)) {
        const Found found = search<purpose>(child, moves_.after(united, command), moves_left - 1, child_core);
        if (purpose == Purpose::answer && found == Found::solved) backward_word_ += letter_of(command);
        if (found != Found::failed) return found;
      }
      if (!settings_.learn) continue;
      reasons[command] = origins(child_core, positions, united | preferred, command);
      united = united | reasons[command];
    }
    if (!settings_.learn) return Found::failed;

    // A child with one stuck tuple mostly has many, so these choose last, from what the others have needed.
    for (Command command = 0; command < kCommands; ++command) {
      if (!stuck_tuples[command]) continue;
      const Set tuple = tuples_.closest(*stuck_tuples[command], moves_.after(positions, command),
                                        moves_.after(united, command), moves_left - 1);
      reasons[command] = origins(tuple, positions, united, command);
      united = united | reasons[command];
    }
    if constexpr (purpose == Purpose::answer) {
      if (settings_.shrink && !united.has_more_than(effort_.largest_core)) united = shrunk(reasons, moves_left);
    }
    core = united;
    failures_.insert(core.words, moves_left);
    if (exchange_ != nullptr && !core.has_more_than(kLargestShared)) batch_.push_back({core, moves_left});
    return Found::failed;
  }

  bool recall(const Set& positions, const Set& preferred, int moves_left, Set& core) {
    return failures_.find(positions.words, preferred.words, moves_left, core.words, kBlocksPerRecall);
  }

  /// An origin in `positions` for each of `targets`, taken from its subset `preferred` where possible.
  Set origins(const Set& targets, const Set& positions, const Set& preferred, Command command) const {
    const Set covered = targets & moves_.after(preferred, command);
    return moves_.origins(covered, preferred, command) | moves_.origins(targets.without(covered), positions, command);
  }

  static Set union_of(const Reasons& reasons) { return reasons[0] | reasons[1] | reasons[2] | reasons[3]; }

  /// A reason is only ever replaced by another proven one, so the union stays a core.
  Set shrunk(Reasons& reasons, int moves_left) {
    Set untried;
    Set shared;
    for (const Set& reason : reasons) {
      shared = shared | (untried & reason);
      untried = untried | reason;
    }
    for (int refusals = 0; refusals < ShrinkEffort::kMostRefusals && !untried.empty();) {
      const int place = likeliest_to_drop(untried, shared);
      const bool dropped = do_without(place, reasons, moves_left);
      drops_.add(place, dropped);
      refusals += dropped ? 0 : 1;
      untried.erase(place);
      untried = untried & union_of(reasons);
    }
    return union_of(reasons);
  }

  /// A member that is `shared` by several reasons counts as half as likely.
  int likeliest_to_drop(const Set& members, const Set& shared) const {
    std::pair<float, int> best{0, 0};
    members.for_each([&](int place) {
      best = std::max(best, {drops_.chance(place) * (shared.contains(place) ? 0.5F : 1), place});
    });
    return best.second;
  }

  /// Whether every reason that holds `place` could be replaced by one made of the core's other members.
  bool do_without(int place, Reasons& reasons, int moves_left) {
    Set rest = union_of(reasons);
    rest.erase(place);
    for (Command command = 0; command < kCommands; ++command) {
      if (!reasons[command].contains(place)) continue;
      const Set child = moves_.after(rest, command);
      Set child_core;
      drop_test_nodes_left_ = effort_.drop_test_nodes;
      drop_test_floor_ = moves_left - ShrinkEffort::kDropTestDepth;
      if (const auto tuple = tuples_.find(child, child, moves_left - 1)) {
        child_core = *tuple;
      } else if (!recall(child, child, moves_left - 1, child_core) &&
                 search<Purpose::drop_test>(child, child, moves_left - 1, child_core) != Found::failed) {
        return false;
      }
      reasons[command] = moves_.origins(child_core, rest, command);
    }
    return true;
  }

  void poll() {
    context_.check_time();
    effort_ = ShrinkEffort(expanded_);
    if (exchange_ == nullptr) return;
    exchange_->trade(batch_, exchange_cursor_);
    for (const auto& failure : batch_) failures_.insert(failure.positions.words, failure.moves_left);
    batch_.clear();
  }

  const Moves& moves_;
  const TupleBounds<Moves>& tuples_;
  ExactSettings settings_;
  Context& context_;
  FailureIndex failures_;

  Exchange* exchange_ = nullptr;
  std::pmr::vector<typename Exchange::Failure> batch_;  ///< Learned here and not yet published.
  std::uint64_t exchange_cursor_ = 0;

  std::size_t task_ = 0;
  const std::atomic<std::size_t>* first_solved_ = nullptr;
  std::string backward_word_;
  std::uint64_t expanded_ = 0;
  std::uint64_t taken_ = 0;

  ShrinkEffort effort_{0};
  DropRecord<8 * sizeof(Set)> drops_;
  int drop_test_nodes_left_ = 0;
  int drop_test_floor_ = 0;  ///< The fewest moves left with which the present drop test goes on.
};

}  // namespace gridbench::escape
