#include "problems/custom/own_problem.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/cases/whole_file.hpp"
#include "problems/custom/contents.hpp"
#include "problems/custom/dressing.hpp"
#include "problems/shortest/maze_verifier.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

constexpr int kValidatorAccepts = 42;
constexpr int kIcpcRight = 42;
constexpr int kIcpcWrong = 43;
constexpr std::size_t kMostReasonBytes = 300;

struct CheckerWord {
  enum class Kind { right, wrong, broken };
  Kind kind = Kind::right;
  std::string reason;
};

/// On one line, and cut short.
std::string as_reason(std::string_view text) {
  std::string reason = as_utf8(std::string(trimmed(text, kWhiteSpace).substr(0, kMostReasonBytes)));
  std::ranges::replace_if(
      reason, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return reason;
}

CheckerWord refused_by_checker(std::string_view message) {
  const std::string reason = as_reason(message);
  return {CheckerWord::Kind::wrong, reason.empty() ? "the checker refuses it" : "the checker says: " + reason};
}

/// Names the first token in which the output differs from the answer, if any does.
std::optional<std::string> token_difference(std::string_view output, std::string_view answer) {
  for (std::int64_t place = 1;; ++place) {
    const std::string_view given = take_token(output);
    const std::string_view wanted = take_token(answer);
    if (given == wanted) {
      if (given.empty()) return std::nullopt;
    } else if (wanted.empty()) {
      return fmt::format("there is an extra token after the answer: {}", in_quotes(given));
    } else {
      return fmt::format("expected {} as token {}, but found {}", in_quotes(wanted), place,
                         given.empty() ? "nothing" : in_quotes(given));
    }
  }
}

CheckerWord ask_checker(const CallProgram& checker, CheckerKind kind, std::string_view input, std::string_view output,
                        std::string_view answer) {
  const ScratchFolder scratch;
  ProgramReply reply;
  if (kind == CheckerKind::icpc) {
    const std::filesystem::path feedback = scratch.path() / "feedback" / "";
    make_folder(feedback);
    reply = checker({scratch.write("input", input), scratch.write("answer", answer), feedback.string()}, output);
    if (reply.exit_code == kIcpcRight) return {};
    if (reply.exit_code == kIcpcWrong)
      return refused_by_checker(first_bytes_of(feedback / "judgemessage.txt", 2 * kMostReasonBytes).value_or(""));
  } else {
    reply =
        checker({scratch.write("input", input), scratch.write("output", output), scratch.write("answer", answer)}, "");
    if (reply.says_partly_correct || reply.exit_code == 1 || reply.exit_code == 2)
      return refused_by_checker(reply.error_tail);
    if (reply.exit_code == 0) return {};
  }
  return {CheckerWord::Kind::broken, fmt::format("{}; a checker exits with {}", reply.ending,
                                                 kind == CheckerKind::icpc ? "42 for right and 43 for wrong"
                                                                           : "0 for right and 1 or 2 for wrong")};
}

/// A program's reply about something, by a hash of that. Many solutions meet the same input, and print the same.
class ReplyCache {
 public:
  using Reply = std::optional<std::string>;

  Reply about(std::uint64_t hash, const std::function<Reply()>& ask) {
    constexpr std::size_t kMostBytes = std::size_t{64} << 20;
    constexpr std::size_t kBytesOfAnEntry = 64;
    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(hash); known != kept_.end()) return known->second;
    lock.unlock();
    Reply reply = ask();
    lock.lock();
    if (bytes_ > kMostBytes) {
      kept_.clear();
      bytes_ = 0;
    }
    bytes_ += kBytesOfAnEntry + (reply ? reply->size() : 0);
    return kept_[hash] = std::move(reply);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, Reply> kept_;
  std::size_t bytes_ = 0;
};

class OwnRules final : public Rules {
 public:
  OwnRules(ProblemFile file, ProblemPrograms programs) : file_(std::move(file)), programs_(std::move(programs)) {}

  void impose_guarantees(Grid& grid, Cell start, Cell goal) const override {
    if (file_.solvable || file_.places_start()) grid.set_free(start);
    if (file_.solvable || file_.places_goal()) grid.set_free(goal);
    // Few grids would join ends that cannot move to where the free cells are.
    if (file_.solvable && (file_.start_at || file_.goal_at)) dig_way(grid, file_.border ? 1 : 0, start, goal);
  }

  std::optional<std::string> refusal(const Instance& instance) const override {
    if (!fits_case_format(instance)) return why_it_does_not_fit(instance);
    // One alone is repeated as often as a file needs.
    const std::int64_t cases = std::ssize(instance.later_cases) + 1;
    if (const NumberRange allowed{file_.cases.least, file_.cases.most}; cases > 1 && !allowed.holds(cases))
      return fmt::format("the count of cases must be {}, not {}", allowed.in_words(), cases);
    if (file_.solvable && !is_solvable(instance)) return "the problem promises a way between the ends, but it has none";
    if (!programs_.validator) return std::nullopt;
    return refusals_.about(hash_of(instance), [&]() -> ReplyCache::Reply {
      const ProgramReply reply = programs_.validator({}, format_case(instance));
      if (reply.exit_code == kValidatorAccepts) return std::nullopt;
      if (reply.broke_down && reply.exit_code != kIcpcWrong)
        fail_on(instance, fmt::format("the validator {} fails: {}", file_.programs.validator.string(), reply.ending));
      return fmt::format("the validator {} refuses it: {}{}", file_.programs.validator.string(), reply.ending,
                         reply.exit_code == 0 ? ", where 42 means valid" : "");
    });
  }

  bool is_solvable(const Instance& instance) const override {
    const bool has_ends = file_.solvable || (file_.places_start() && file_.places_goal());
    return !has_ends || (has_path(instance) && std::ranges::all_of(instance.later_cases, has_path));
  }

  std::optional<Answer> verified_answer(const Instance& instance) const override {
    if (!fits_case_format(instance)) return std::nullopt;
    if (const auto cause = refusal(instance)) throw BadInput("a case cannot be used: " + *cause);
    return Answer::of_text(reference_output(instance));
  }

  std::optional<Objection> objection(const Instance& instance, const Claim& claim, const Answer* best) const override {
    if (best == nullptr) throw BadInput("a case cannot be used: " + refusal(instance).value_or(""));
    const std::string& output = claim.answer.text.value();
    const std::string& answer = best->text.value();
    auto reason = programs_.checker ? complaint_of_checker(instance, output, answer) : token_difference(output, answer);
    if (!reason) return std::nullopt;
    // A thread that ends early, or whose exception nobody asks for, leaves no other trace.
    if (!programs_.checker && peek_token(answer).empty() && !std::ranges::all_of(cases_of(instance), has_empty_list)) {
      fail_on(instance, fmt::format("the reference {} prints nothing; if that can be right, give the problem a checker",
                                    file_.programs.reference.string()));
    }
    if (const auto own = programs_.checker ? complaint_of_checker(instance, answer, answer) : std::nullopt) {
      fail_on(instance,
              fmt::format("the checker {} refuses the output of the reference {}, so one of them is wrong: {}",
                          file_.programs.checker.string(), file_.programs.reference.string(), *own));
    }
    return Objection{Fault::invalid, std::move(*reason)};
  }

  std::optional<std::string> replay_fault(const Instance&, const Answer&) const override { return std::nullopt; }
  bool counts_as(const Instance&, const Answer&, const Answer&, bool) const override { return true; }
  std::optional<double> cost(const Instance&, const Answer&) const override { return std::nullopt; }

  /// The number that the answer starts with, if any.
  double magnitude(const Instance& /*instance*/, const Answer& answer) const override {
    return static_cast<double>(std::max<std::int64_t>(length_in(peek_token(answer.text.value())).value_or(0), 0));
  }

 private:
  static bool has_empty_list(const Instance& instance) {
    return std::ranges::any_of(instance.parameters.lists, [](const auto& list) { return list.empty(); });
  }

  static std::string why_it_does_not_fit(const Instance& instance) {
    const std::vector<Instance> cases = cases_of(instance);
    const auto unfit = std::ranges::find_if_not(cases, fits_case_format);
    std::optional<std::string> cause = size_objection(instance.problem, unfit->grid->rows(), unfit->grid->cols());
    if (!cause) cause = fault_in_contents(*unfit);
    return (cases.size() > 1 ? fmt::format("in case {}, ", unfit - cases.begin() + 1) : "") +
           cause.value_or("the problem's format cannot express its start or goal");
  }

  std::string reference_output(const Instance& instance) const {
    const auto ask = [&] {
      ProgramReply reply = programs_.reference({}, format_case(instance));
      if (reply.exit_code == 0) return std::move(reply.output);
      fail_on(instance,
              fmt::format("the reference {} fails: {}{}", file_.programs.reference.string(), reply.ending,
                          is_solvable(instance)
                              ? ""
                              : "; if steps up, down, left and right always join the ends, say solvable = true"));
    };
    return answers_.about(hash_of(instance), ask).value_or("");
  }

  ReplyCache::Reply complaint_of_checker(const Instance& instance, const std::string& output,
                                         const std::string& answer) const {
    const std::uint64_t hash = XXH3_64bits_withSeed(output.data(), output.size(), hash_of(instance));
    return checked_.about(hash, [&]() -> ReplyCache::Reply {
      CheckerWord word =
          ask_checker(programs_.checker, file_.programs.checker_kind, format_case(instance), output, answer);
      if (word.kind == CheckerWord::Kind::right) return std::nullopt;
      if (word.kind == CheckerWord::Kind::wrong) return std::move(word.reason);
      fail_on(instance, fmt::format("the checker {} is broken: {}", file_.programs.checker.string(), word.reason));
    });
  }

  [[noreturn]] static void fail_on(const Instance& instance, const std::string& cause) {
    throw JudgingFailed(fmt::format("{}; no solution is judged on this {}x{} input", cause, instance.grid->rows(),
                                    instance.grid->cols()),
                        instance);
  }

  ProblemFile file_;
  ProblemPrograms programs_;
  mutable ReplyCache refusals_;
  mutable ReplyCache checked_;
  mutable ReplyCache answers_;
};

/// An input that breaks the problem's promises is left to the caller to skip, but the user hears of the first.
auto generator_calling(CallProgram program, const std::string& path) {
  return [program = std::move(program), path, has_warned = std::make_shared<std::atomic<bool>>(false)](
             Problem problem, std::uint64_t seed, int size) {
    // It fits the `int` that a program may read it into.
    constexpr std::uint64_t kSeeds = std::uint64_t{1} << 31;
    const std::string call = fmt::format("{} {} {}", path, seed % kSeeds, size);
    const ProgramReply reply = program({std::to_string(seed % kSeeds), std::to_string(size)}, "");
    if (reply.exit_code != 0) throw CannotFinish(fmt::format("the generator fails: {}: {}", call, reply.ending));
    try {
      Instance made =
          only_input_in(read_cases_unchecked(TextInput::of_text("output", reply.output), problem), "output");
      if (const auto refusal = rules_of(problem).refusal(made); refusal && !has_warned->exchange(true))
        tell_user(fmt::format("warning: inputs such as that of {} are skipped: {}", call, *refusal));
      return made;
    } catch (const BadInput& fault) {
      throw CannotFinish(
          fmt::format("the generator's output is no input of {}: {}: {}", name_of(problem), call, fault.what()));
    }
  };
}

std::string write_text_answer(const Instance& /*instance*/, const Answer& answer) { return answer.text.value_or(""); }

ReadAnswer read_text_answer(const Instance& /*instance*/, std::string_view text) {
  return {Answer::of_text(std::string(text)), {}};
}

/// Each answer but the last has as many lines with words as the reference's.
std::vector<std::string_view> split_text_answers(const std::vector<Instance>& instances, std::string_view text) {
  const auto take_line = [](std::string_view& rest) {
    take_token(rest);
    rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  };
  std::vector<std::string_view> pieces;
  for (std::size_t place = 0; place + 1 < instances.size(); ++place) {
    const char* begin = text.data();
    const std::string answer =
        rules_of(instances[place].problem).verified_answer(instances[place]).value_or(Answer{}).text.value_or("");
    for (std::string_view rest = answer; !peek_token(rest).empty(); take_line(rest)) take_line(text);
    pieces.emplace_back(begin, text.data());
    text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  }
  pieces.insert(pieces.end(), {text, {}});
  return pieces;
}

Illustration illustrate_text(const Instance& instance, const Answer* answer, std::size_t /*most_frames*/) {
  Illustration illustration;
  if (traits_of(instance.problem).ends == Ends::anywhere) illustration.ends = {instance.start, instance.goal};
  if (answer != nullptr && answer->text) {
    constexpr std::size_t kMostBytes = 200;
    const auto words = split(std::string_view(*answer->text).substr(0, kMostBytes), kWhiteSpace);
    illustration.answer_in_words = words.empty() ? "no output" : in_quotes(fmt::format("{}", fmt::join(words, " ")));
  }
  return illustration;
}

}  // namespace

ProblemDefinition recorded_definition(std::string_view name) {
  return {.traits = {.name = std::string(name),
                     .ends = Ends::anywhere,
                     .families_of = Problem::route,
                     .fastest_solver = "reference",
                     .has_one_answer = false},
          .answers = {write_text_answer, read_text_answer, split_text_answers},
          .illustrate = illustrate_text};
}

ProblemDefinition own_definition(ProblemFile file, ProblemPrograms programs) {
  ProblemDefinition definition = recorded_definition(file.name);
  Traits& traits = definition.traits;
  traits.scatters_ends = file.input.shows_start() || file.input.shows_goal();
  traits.ends = traits.scatters_ends ? Ends::anywhere : Ends::corners;
  traits.square = file.square;
  traits.promises_a_way = file.solvable;
  traits.ring = file.border ? 1 : 0;
  traits.start_at = file.start_at;
  traits.goal_at = file.goal_at;
  traits.rows = file.rows;
  traits.cols = file.cols;
  traits.sides = traits.contest_sides = file.sides();
  traits.cases_in_file = file.cases;
  traits.file = file.path.string();
  traits.fingerprint = programs.fingerprint;
  definition.input = std::make_shared<const InputFormat>(file.input);
  definition.packaging = file.programs;
  if (programs.generator) definition.generator = generator_calling(programs.generator, file.generator.string());
  definition.rules = std::make_unique<OwnRules>(std::move(file), std::move(programs));
  return definition;
}

}  // namespace gridbench
