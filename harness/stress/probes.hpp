// The instances that `stress` and `tests` try. Each is made from a design, whose parts can be changed one at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/family.hpp"
#include "harness/stress/domain.hpp"
#include "harness/stress/patterns.hpp"

namespace gridbench {

struct Design {
  /// One of these draws it. With neither, the user's generator does.
  const Pattern* pattern = nullptr;
  const Family* family = nullptr;

  Size size = {};
  Placing ends = Placing::corners;
  Extent extent = Extent::any;
  std::optional<double> density = {};
  std::uint64_t seed = 0;
  /// Of the cases that follow it in its file.
  std::vector<Size> later_sizes = {};
  /// How often the domain has refused it. After the first time it gets a way dug, and after that all is drawn anew.
  int refusals = 0;

  bool is_of_generator() const { return pattern == nullptr && family == nullptr; }
  void use(const Pattern& other) {
    pattern = &other;
    family = nullptr;
  }
};

struct NamedProbe {
  Instance instance;
  std::string name;         ///< A few letters, digits and dashes.
  std::string description;  ///< Such as "a 3x2 grid with no walls".
};

struct AcceptedProbe {
  NamedProbe probe;
  Design design;  ///< As it had to be changed.
};

/// The domain need not contain any one of them. For any thread.
class Probes {
 public:
  /// `families` must outlive it.
  Probes(Domain domain, const std::vector<Family>& families, std::uint64_t seed);

  const Domain& domain() const { return domain_; }

  /// The same, without the edge cases and the full-size ones.
  Probes only_random() const;

  /// Edge cases first, then random ones that grow, among which the full-size ones come early. Depends on the seed and
  /// `index` alone.
  Instance at(std::int64_t index) const;

  const std::vector<NamedProbe>& small_edge_cases() const { return small_edge_cases_; }
  /// What no set of tests should lack: the longest way, open ground, a single row and column, each family, the user's
  /// generator, and files of the most, the smallest and the largest cases.
  std::vector<Design> essential_designs() const;
  /// Each pattern at full size, with ends that vary.
  std::vector<Design> other_full_size_designs() const;

  /// Of the pattern with that name, at the nearest size that is allowed.
  Design design_of(std::string_view pattern, Size size, Placing ends = Placing::corners) const;
  Design random_design(Size size, Random& random) const;
  /// With sides from `least` to `most`, or the nearest that are allowed. Each doubling is as likely as any other.
  Size random_size(int least, int most, Random& random) const;

  NamedProbe made(const Design& design) const;
  /// The first of so many draws that the domain contains.
  std::optional<AcceptedProbe> accepted(Design design, int draws) const;
  /// The same, or else with as many cases and as long sides as the domain takes. Contests often limit their sum.
  std::optional<AcceptedProbe> largest_accepted(const Design& design, int draws) const;

 private:
  Size allowed(Size size) const;
  Size smallest_with_room() const;
  bool may_be_too_large(const Design& design) const;
  Design random_case(Size size, Random& random) const;
  NamedProbe first_case(Design design) const;
  bool is_taken_alone(const Instance& one_case) const;
  Instance later_case(Size size, bool is_checked, bool is_lean, Random& random) const;
  void add_small_edge_cases();

  Domain domain_;
  std::vector<const Family*> families_;
  std::uint64_t seed_;
  std::vector<NamedProbe> small_edge_cases_;
  std::vector<Design> full_size_;
};

}  // namespace gridbench
