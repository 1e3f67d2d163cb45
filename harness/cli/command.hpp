// What a command takes on the command line, as plain data, and what it then does.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "gridbench/settings.hpp"
#include "harness/catalog.hpp"

namespace gridbench {

using Text = const std::string&;

struct ExternalProgram;
struct Shard;

// The values of command-line options. Each function throws BadInput, which names the option.

/// For int, std::int64_t, std::uint64_t and double.
template <class Number>
Number number_between(std::string_view option, std::string_view text, Number lowest, Number highest);

/// A fraction, or a percentage with its sign.
double threshold_from(std::string_view text);

/// `I/N`.
Shard shard_from(std::string_view text);

/// `NAME=COMMAND`.
ExternalProgram external_from(std::string_view text, Protocol protocol = Protocol::external);

/// `A,B`. In `beam:width=4,depth=2` the comma joins options, since `depth=2` is no solver.
std::vector<std::string> solvers_from(std::string_view text);

/// A name without dashes is an argument, which is required unless it says otherwise.
struct Flag {
  enum class Takes { nothing, one_value, many_values };

  std::string name;
  std::string placeholder;
  std::string help;
  Takes takes;
  std::function<void(Text)> set;  ///< Called once for each value.
  bool required;
  std::string environment_variable = {};
  bool comes_first = false;  ///< It is set before the others, which are set in the order of their declaration.
};

/// Each function that declares a flag returns it, for changes that must be made before the next is declared.
class Command {
 public:
  /// `examples` end the command's --help.
  Command(std::string_view its_name, std::string_view its_summary, std::string_view its_examples)
      : name(its_name), summary(its_summary), examples(its_examples) {}

  /// A new object for the flags to fill in, which lives as long as the command.
  template <class Request>
  Request& make() {
    return *static_cast<Request*>(owned_.emplace_back(std::make_shared<Request>()).get());
  }

  Flag& value(Text flag, Text placeholder, Text help, std::function<void(Text)> set);
  Flag& values(Text flag, Text placeholder, Text help, std::function<void(Text)> add);
  Flag& flag(Text flag, Text help, bool& target, bool meaning = true);

  template <class Target>
  Flag& text(Text flag, Text placeholder, Text help, Target& target) {
    return value(flag, placeholder, help, [&target](Text given) { target = given; });
  }

  template <class Target, class Number>
  Flag& number(Text flag, Text placeholder, Text help, Target& target, Number lowest, Number highest) {
    return value(flag, placeholder, help,
                 [=, &target](Text given) { target = number_between(flag, given, lowest, highest); });
  }

  /// The target's value so far is its default. For the types of `number_between`.
  template <class Number>
  Flag& number_with_default(Text flag, Text placeholder, Text help, Number& target, Number lowest, Number highest);

  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Flag> flags;
  std::function<ExitCode()> action;
  /// Its --out, if that is a folder in which it may also keep an input that could not be judged.
  const std::filesystem::path* folder = nullptr;

 private:
  std::vector<std::shared_ptr<void>> owned_;
};

/// Sets the flags of the command that `words` name, and returns it. Returns null after printing help or the version.
/// `program` gives the name, summary and examples of the whole. Throws BadInput.
const Command* parse_command_line(std::vector<std::string> words, const Command& program, Text version,
                                  const std::vector<Command>& commands);

/// Calls the command that the command line names. Throws the errors of base/errors.hpp.
ExitCode run_command_line(int argc, char** argv, const Catalog& catalog);

/// How the program was called. It outlives the commands.
struct Invocation {
  std::vector<std::string> words;  ///< From the program's own name on.
  const Catalog& catalog;
};

// Each has a file in harness/commands/, and a line in command_line.cpp.
Command declare_ab(const Invocation& invocation);
Command declare_check(const Invocation& invocation);
Command declare_compare(const Invocation& invocation);
Command declare_generate(const Invocation& invocation);
Command declare_hunt(const Invocation& invocation);
Command declare_import(const Invocation& invocation);
Command declare_list(const Invocation& invocation);
Command declare_merge(const Invocation& invocation);
Command declare_report(const Invocation& invocation);
Command declare_run(const Invocation& invocation);
Command declare_show(const Invocation& invocation);
Command declare_solve(const Invocation& invocation);
Command declare_stress(const Invocation& invocation);
Command declare_tests(const Invocation& invocation);

}  // namespace gridbench
