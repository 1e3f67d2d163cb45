// The definitions behind the values of Problem. None is ever removed, so using one takes no lock.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/custom/own_problem.hpp"
#include "problems/definition.hpp"

namespace gridbench {

#define GRIDBENCH_PROBLEM(define) ProblemDefinition define();
#include "problems/list.inc"
#undef GRIDBENCH_PROBLEM

namespace {

const auto& default_definitions() {
  static const std::array definitions{
#define GRIDBENCH_PROBLEM(define) define(),
#include "problems/list.inc"
#undef GRIDBENCH_PROBLEM
  };
  return definitions;
}

std::optional<Problem> built_in_named(std::string_view name) {
  for (const Problem problem : built_in_problems()) {
    if (same_ignoring_case(name, problem.name())) return problem;
  }
  return std::nullopt;
}

[[noreturn]] void fail_without_file(Problem problem) {
  throw BadInput(fmt::format("this needs the file that defines the problem {}", in_quotes(problem.name())));
}

}  // namespace

/// Users' problems, and built-in ones with options.
class KnownProblems {
 public:
  static KnownProblems& all() {
    static KnownProblems known;
    return known;
  }

  static const ProblemDefinition& definition_of(Problem problem) {
    if (problem.definition_ != nullptr) return *problem.definition_;
    const auto place = static_cast<std::size_t>(problem.kind());
    if (place >= default_definitions().size()) throw BadInput("that kind of problem has no built-in definition");
    return default_definitions()[place];
  }

  Problem add(Problem::Kind kind, ProblemDefinition definition) {
    const std::scoped_lock lock(mutex_);
    return append(kind, std::move(definition));
  }

  /// The problem of the definition's kind and name, which is added unless it is known.
  Problem find_or_add(Problem::Kind kind, ProblemDefinition definition) {
    const std::scoped_lock lock(mutex_);
    const std::optional<Problem> known = latest(kind, definition.traits.name);
    return known ? *known : append(kind, std::move(definition));
  }

  std::optional<Problem> find(Problem::Kind kind, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    return latest(kind, name);
  }

 private:
  std::optional<Problem> latest(Problem::Kind kind, std::string_view name) const {
    const auto found = std::find_if(problems_.rbegin(), problems_.rend(), [&](Problem problem) {
      return problem == kind && same_ignoring_case(name, problem.name());
    });
    return found == problems_.rend() ? std::nullopt : std::optional(*found);
  }

  Problem append(Problem::Kind kind, ProblemDefinition definition) {
    constexpr std::size_t kMostProblems = 4096;
    if (problems_.size() == kMostProblems) {
      throw BadInput(fmt::format("that is past the limit of {} problems", kMostProblems));
    }
    Problem problem(kind);
    problem.definition_ = &definitions_.emplace_back(std::move(definition));
    return problems_.emplace_back(problem);
  }

  std::mutex mutex_;
  std::deque<ProblemDefinition> definitions_;
  std::vector<Problem> problems_;
};

Problem Problem::named(std::string_view name) {
  const auto [bare_name, settings] = split_at_first(name, ':');
  const std::optional<Problem> plain = built_in_named(bare_name);
  if (!plain) {
    std::vector<std::string_view> names;
    for (const Problem problem : built_in_problems()) names.push_back(problem.name());
    throw BadInput(fmt::format("unknown problem {}; the problems are {}, or the path of a problem's file",
                               in_quotes(name), fmt::join(names, ", ")));
  }
  if (settings.empty()) return *plain;
  if (const auto known = KnownProblems::all().find(*plain, name)) return *known;
  const ProblemDefinition& usual = definition_of(*plain);
  const Options options(usual.traits.name, usual.options, settings);
  if (usual.with_options == nullptr) return *plain;
  ProblemDefinition definition = usual.with_options(options);
  if (definition.traits.name == usual.traits.name) return *plain;
  return KnownProblems::all().find_or_add(*plain, std::move(definition));
}

std::string_view Problem::name() const { return traits_of(*this).name; }

std::strong_ordering operator<=>(Problem one, Problem other) {
  if (one == other || one.kind_ != other.kind_) return one.kind_ <=> other.kind_;
  const auto by_name = one.name() <=> other.name();
  return by_name != 0 ? by_name : std::compare_three_way()(one.definition_, other.definition_);
}

const ProblemDefinition& definition_of(Problem problem) { return KnownProblems::definition_of(problem); }

const Rules& rules_of(Problem problem) {
  const std::unique_ptr<const Rules>& rules = definition_of(problem).rules;
  if (!rules) fail_without_file(problem);
  return *rules;
}

const InputFormat& input_format_of(Problem problem) {
  const std::shared_ptr<const InputFormat>& format = definition_of(problem).input;
  if (!format) fail_without_file(problem);
  return *format;
}

std::vector<Problem> built_in_problems() {
  std::vector<Problem> problems(default_definitions().size());
  for (std::size_t place = 0; place < problems.size(); ++place) problems[place] = static_cast<Problem::Kind>(place);
  return problems;
}

bool is_listed(Problem problem, std::span<const Problem> listed) {
  return std::ranges::any_of(listed, [&](Problem each) { return each == problem || each == Problem(problem.kind()); });
}

Problem register_problem(ProblemDefinition definition) {
  return KnownProblems::all().add(Problem::own, std::move(definition));
}

Problem problem_named(std::string_view name) {
  const std::optional<Problem> own = KnownProblems::all().find(Problem::own, name);
  return own ? *own : Problem::named(name);
}

Problem recorded_problem(std::string_view name, bool is_users) {
  if (const auto own = KnownProblems::all().find(Problem::own, name)) return *own;
  if (!is_users && built_in_named(split_at_first(name, ':').first)) return Problem::named(name);
  check_problem_name(name);
  return KnownProblems::all().find_or_add(Problem::own, recorded_definition(name));
}

}  // namespace gridbench
