// CLI11 is slow to compile, so this is the one file that includes it, and it knows no command.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/cli/command.hpp"

namespace gridbench {
namespace {

CLI::Option* add_option(CLI::App& app, const Flag& flag) {
  if (flag.takes == Flag::Takes::nothing) {
    const auto set = [&flag] { flag.set(""); };
    return app.add_flag_callback(flag.name, set, flag.help);
  }
  if (flag.takes == Flag::Takes::one_value)
    return app.add_option_function<std::string>(flag.name, flag.set, flag.help)->type_name(flag.placeholder);

  const auto add_all = [&flag](const CLI::results_t& texts) {
    std::ranges::for_each(texts, flag.set);
    return true;
  };
  CLI::Option* option = app.add_option(flag.name, add_all, flag.help)->type_name(flag.placeholder);
  return flag.name.starts_with('-') ? option->take_all() : option->expected(1, -1)->allow_extra_args();
}

/// Newer versions of CLI11 would wrap the examples as prose, and they could then not be pasted.
template <class Formatter>
void keep_examples_as_written(Formatter& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

const Command& command_named(Text name, const std::vector<Command>& commands) {
  std::string known;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    known += (known.empty() ? "" : ", ") + command.name;
  }
  throw BadInput("unknown command " + in_quotes(name) + "; the commands are " + known);
}

}  // namespace

const Command* parse_command_line(std::vector<std::string> words, const Command& program, Text version,
                                  const std::vector<Command>& commands) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", program.name + " " + version);
  keep_examples_as_written(*app.get_formatter());
  app.footer(program.examples);
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary)->footer(command.examples);
    for (const Flag& flag : command.flags)
      add_option(*parser, flag)
          ->required(flag.required)
          ->envname(flag.environment_variable)
          ->trigger_on_parse(flag.comes_first);
  }

  // `help run` stands for `run --help`.
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (!words.empty() && !words.front().starts_with('-')) command_named(words.front(), commands);
  try {
    std::ranges::reverse(words);  // As CLI11 takes them.
    app.parse(std::move(words));
  } catch (const CLI::Success& request_for_help) {
    app.exit(request_for_help);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
    const std::string cause = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr
                                  ? "these arguments were not expected: " + shell_command(app.remaining(true))
                                  : error.what();
    throw BadInput(cause + "; see gridbench " + command + "--help");
  }
  if (app.get_subcommands().empty()) throw BadInput("name a command\n\n" + app.help());
  return &command_named(app.get_subcommands().front()->get_name(), commands);
}

}  // namespace gridbench
