#include "harness/testset/general_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <set>
#include <utility>

#include "harness/testset/variety.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Overflows and slowness need large grids. Mistakes of logic show as well on those of middle size, which are cheap.
constexpr std::size_t kLargeTests = 12;
constexpr std::size_t kMiddleTests = 20;
constexpr int kLeastMiddleSide = 4;
constexpr int kMostMiddleSide = 70;

/// So many of middle size are tried however short the time is, and no more than so many of all sizes however long.
constexpr std::size_t kLeastMiddleDesigns = 40;
constexpr std::size_t kMostDesignsSought = 3000;

constexpr int kDrawsOfEssential = 9;
constexpr int kDrawsOfOthers = 3;

struct Candidate {
  ProblemTest test;
  Design design;
};

class Seeker {
 public:
  Seeker(const Probes& probes, std::uint64_t seed, const FindAnswer& find_answer, Steps& steps)
      : probes_(probes), find_answer_(find_answer), steps_(steps), random_(seed) {}

  void try_fixed_list() {
    std::vector<Design> designs = probes_.essential_designs();
    const std::size_t essential = designs.size();
    for (Design& design : probes_.other_full_size_designs()) designs.push_back(std::move(design));
    const std::size_t large = designs.size();
    while (designs.size() < large + kLeastMiddleDesigns) designs.push_back(middle_design());
    const std::size_t plain = designs.size();
    for (const auto& [side, ends] : {std::pair(12, Placing::anywhere), {30, Placing::leftwards}})
      designs.push_back(design_to_tip({side, side + 3}, ends));

    std::vector<std::int64_t> cells;
    cells.reserve(designs.size());
    for (const Design& design : designs) cells.push_back(std::int64_t{design.size.rows} * design.size.cols);
    std::vector<std::vector<Candidate>> found(designs.size());
    steps_.finish_all(cells, "input", [&](std::size_t place) {
      const Design& design = designs[place];
      const int draws = place < essential ? kDrawsOfEssential : kDrawsOfOthers;
      if (place >= plain) {
        found[place] = tipping_point(design, [] { return true; });
      } else if (auto candidate = answered(place < large ? probes_.largest_accepted(design, draws)
                                                         : probes_.accepted(design, draws))) {
        found[place].push_back(std::move(*candidate));
      }
    });
    // In order, so that the seed alone decides which stay.
    for (std::size_t place = 0; place < designs.size(); ++place) {
      if (place < essential && found[place].empty()) note_refused(designs[place]);
      for (Candidate& each : found[place]) offer(std::move(each), place < large, place < essential || place >= plain);
    }
  }

  void seek(double kept_seconds) {
    steps_.repeat(kept_seconds, kMostDesignsSought, [&](std::size_t number) {
      constexpr std::size_t kTurnOfTippingPoint = 30;
      const bool is_large = number % 3 == 0;
      std::unique_lock lock(mutex_);
      const bool tips = number == kTurnOfTippingPoint;
      const Design design = tips       ? design_to_tip(probes_.domain().largest(), Placing::anywhere)
                            : is_large ? large_design()
                                       : middle_design();
      lock.unlock();
      std::vector<Candidate> found;
      if (tips) {
        found = tipping_point(design, [&] { return steps_.seconds_left() > kept_seconds; });
      } else if (auto candidate = answered(probes_.accepted(design, kDrawsOfOthers))) {
        found.push_back(std::move(*candidate));
      }
      lock.lock();
      for (Candidate& each : found) offer(std::move(each), is_large, tips);
    });
  }

  GeneralTests result() {
    GeneralTests result{middle_.take(), std::move(refused_)};
    for (ProblemTest& test : large_.take()) result.tests.push_back(std::move(test));
    return result;
  }

 private:
  Design middle_design() {
    return probes_.random_design(probes_.random_size(kLeastMiddleSide, kMostMiddleSide, random_), random_);
  }

  /// A new one, or one with an extreme answer in which one part is new.
  Design large_design() {
    const int side = probes_.domain().largest_side;
    const int least = random_.chance(0.5) ? side : random_.chance(0.5) ? side * 3 / 4 : side / 8;
    Design fresh = probes_.random_design(probes_.random_size(least, side, random_), random_);
    const std::vector<Design> extremes = large_.extreme_designs();
    if (extremes.empty() || random_.chance(0.4)) return fresh;
    Design design = extremes[random_.below(static_cast<int>(extremes.size()))];
    switch (random_.below(5)) {
      case 0: design.ends = fresh.ends; break;
      case 1:
        design.extent = static_cast<Extent>(random_.below(3));
        design.seed = fresh.seed;
        break;
      case 2: design.density = fresh.density; break;
      case 3: design.size = fresh.size; break;
      default: design.use(random_pattern(random_));
    }
    return design;
  }

  Design design_to_tip(Size size, Placing ends) {
    Design design = probes_.design_of("scattered", size, ends);
    design.seed = random_.bits();
    return design;
  }

  std::optional<Candidate> answered(std::optional<AcceptedProbe> accepted) const {
    std::optional<Answer> answer = accepted ? find_answer_(accepted->probe.instance) : std::nullopt;
    if (!answer) return std::nullopt;
    NamedProbe& probe = accepted->probe;
    return Candidate{{.name = std::move(probe.name),
                      .description = std::move(probe.description),
                      .instance = std::move(probe.instance),
                      .answer = std::move(answer)},
                     std::move(accepted->design)};
  }

  /// Adds random walls until the answer is that of a grid full of them, and gives the grids on both sides of that.
  /// Where the question is whether there is a way, they only just have one and only just lack it, whatever the moves.
  std::vector<Candidate> tipping_point(Design design, const std::function<bool()>& has_time) const {
    const auto at_density = [&](double density) {
      design.density = density;
      return answered(probes_.accepted(design, 1));
    };
    const auto answer_of = [](const std::optional<Candidate>& candidate) {
      return candidate ? std::optional(AnswerOutline(candidate->test).hash) : std::nullopt;
    };
    const auto answer_when_full = answer_of(at_density(1));
    std::optional<Candidate> before;
    std::optional<Candidate> after;
    double low = 0;
    double high = 1;
    const auto cells = static_cast<std::uint64_t>(design.size.rows) * design.size.cols;
    for (auto halvings = std::min<int>(std::bit_width(cells), 10); halvings > 0 && has_time(); --halvings) {
      const double middle = (low + high) / 2;
      std::optional<Candidate> candidate = at_density(middle);
      const bool has_tipped = answer_of(candidate) == answer_when_full;
      (has_tipped ? high : low) = middle;
      if (candidate) (has_tipped ? after : before) = std::move(candidate);
    }
    if (!before) return {};
    before->test.name = "before-tipping";
    before->test.description += "; a few more walls give it the answer of a grid full of them";
    if (!after) return {*before};
    after->test.name = "after-tipping";
    after->test.description += "; it has only just the answer of a grid full of walls";
    return {*before, *after};
  }

  void offer(Candidate candidate, bool is_large, bool must_stay) {
    ProblemTest& test = candidate.test;
    if (!offered_.insert(hash_of(test.instance)).second) return;
    test.kind = is_large ? ProblemTest::Kind::large : ProblemTest::Kind::middle_size;
    test.description = fmt::format("{}: {}.", is_large ? "Large" : "Middle size", test.description);
    (is_large ? large_ : middle_).offer(std::move(test), std::move(candidate.design), must_stay);
  }

  void note_refused(const Design& design) {
    const std::string name = probes_.made(design).name;
    if (std::ranges::count(refused_, name) == 0) refused_.push_back(name);
  }

  const Probes& probes_;
  const FindAnswer& find_answer_;
  Steps& steps_;

  std::mutex mutex_;
  Random random_;
  std::set<std::uint64_t> offered_;
  VariedTests large_{kLargeTests};
  VariedTests middle_{kMiddleTests};
  std::vector<std::string> refused_;
};

}  // namespace

GeneralTests general_tests(const Probes& probes, std::uint64_t seed, const FindAnswer& find_answer, Steps& steps,
                           double share) {
  Seeker seeker(probes, seed, find_answer, steps);
  steps.begin("asking for answers");
  seeker.try_fixed_list();
  steps.begin("seeking other answers");
  steps.tell_of_search("trying inputs", share * steps.seconds_left());
  seeker.seek((1 - share) * steps.seconds_left());
  return seeker.result();
}

}  // namespace gridbench
