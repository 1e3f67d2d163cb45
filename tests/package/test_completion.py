"""The installed completion for bash."""

import re
import shlex
import subprocess

from installed import GRIDBENCH, PREFIX, ROOT, InOwnFolder, run

FLAG = r"--[a-z][a-z0-9-]*"


def refusal_of(*arguments):
    return subprocess.run([GRIDBENCH, *arguments], capture_output=True, text=True).stderr


def all_commands():
    """From the parser's own list, and not from --help, which is what the completion reads."""
    return re.search(r"the commands are (.*)", refusal_of("absent"))[1].split(", ")


class Completion(InOwnFolder):
    def offers(self, *words):
        """For the last of the words."""
        script = f"""
            source {shlex.quote(str(PREFIX / "share/bash-completion/completions/gridbench"))}
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            $(complete -p gridbench | cut -d ' ' -f 3)
            for word in "${{COMPREPLY[@]}}"; do echo "$word"; done"""
        return sorted(run("bash", "-c", script, "bash", GRIDBENCH, *words, cwd=self.folder).splitlines())

    def test_every_command_is_in_the_help_and_is_offered(self):
        commands = all_commands()
        self.assertIn("run", commands)
        self.assertEqual(self.offers(""), sorted([*commands, "help", "--help", "--version"]))
        self.assertEqual(self.offers("help", ""), sorted(commands))
        overview = run(GRIDBENCH, "--help")
        for command in commands:
            self.assertRegex(overview, rf"(?m)^ +{command} +[A-Z]")

    def test_every_flag_is_in_the_help_and_is_offered(self):
        offered = set()
        for command in all_commands():
            flags = self.offers(command, "--")
            self.assertEqual(set(flags), set(re.findall(FLAG, run(GRIDBENCH, command, "--help"))), command)
            offered.update(flags)
        source = "".join(path.read_text() for folder in ("cli", "commands") for path in (ROOT / "harness" / folder).glob("*.cpp"))
        declared = set(re.findall(f'[",]({FLAG})"', source))
        self.assertIn("--jobs", declared)
        self.assertEqual(declared - offered, {"--version"})

    def test_every_flag_that_takes_a_name_has_names_offered(self):
        pattern = f"({FLAG}) (?:NAME|WHAT|A,B)\\s"
        commands = {flag: command for command in all_commands() for flag in re.findall(pattern, run(GRIDBENCH, command, "--help"))}
        self.assertIn("--family", commands)
        for flag, command in commands.items():
            self.assertTrue(self.offers(command, flag, ""), flag)

    def test_every_counter_and_language_is_offered(self):
        counters = re.search(r"the kernel's are (.*?)\. ", refusal_of("run", "quick", "--counters", "absent"))[1]
        self.assertEqual(self.offers("run", "--counters", ""), sorted(counters.split(", ")))
        languages = re.search(r"the languages are (.*)", refusal_of("run", "quick", "--compile", "absent="))[1]
        self.assertEqual(self.offers("run", "--compile", ""), sorted(name + "=" for name in languages.split(", ")))

    def test_a_flag_s_value_is_a_file_a_folder_or_neither_as_its_help_says(self):
        (self.folder / "one").mkdir()
        (self.folder / "other").touch()
        self.assertEqual(self.offers("generate", "route", "-o", "o"), ["one", "other"])
        self.assertEqual(self.offers("import", "--out", "o"), ["one", "other"])
        self.assertEqual(self.offers("run", "--out", "o"), ["one"])
        self.assertEqual(self.offers("generate", "route", "--size", "o"), [])
        self.assertEqual(self.offers("run", "--pin", "o"), ["one", "other"])
        self.assertEqual(self.offers("run", "--pin", "qu"), ["quick"])

    def test_commands_and_their_own_options(self):
        self.assertEqual(self.offers("s"), ["show", "solve", "stress"])
        self.assertEqual(self.offers("run", "--re"), ["--repeat", "--resume"])
        self.assertEqual(self.offers("compare", "--"), ["--help", "--metric", "--strict", "--threshold"])
        self.assertEqual(self.offers("generate", "route", "--o"), ["--out"])

    def test_problems(self):
        self.assertEqual(self.offers("solve", ""), ["distance", "escape", "field", "octile", "route", "terrain"])
        self.assertEqual(self.offers("run", "cases", "--problem", "e"), ["escape"])
        self.assertEqual(self.offers("run", "cases", "--problem", "=", "e"), ["escape"])

    def test_the_solvers_and_families_of_the_problem_named(self):
        self.assertEqual(self.offers("solve", "route", "--solver", "bit"), ["bitset"])
        self.assertEqual(self.offers("solve", "escape", "--solver", "bit"), ["bitset-bfs"])
        self.assertEqual(self.offers("run", "quick", "--solvers", "bfs,au"), ["bfs,auto"])
        self.assertEqual(self.offers("generate", "escape", "--family", ""), ["perfect", "random", "rooms"])

    def test_problem_files_folders_languages_and_counters(self):
        (self.folder / "class").mkdir()
        for name in ("class.toml", "class.txt"):
            (self.folder / name).touch()
        self.assertEqual(self.offers("tests", "cl"), ["class", "class.toml"])
        self.assertEqual(self.offers("solve", "class.toml", "class.t"), ["class.toml", "class.txt"])
        self.assertEqual(self.offers("tests", "route", "--solutions", "cl"), ["class"])
        self.assertEqual(self.offers("run", "quick", "--compile", "ja"), ["java=", "javascript="])
        self.assertEqual(self.offers("run", "quick", "--counters", "cycles,ins"), ["cycles,instructions"])
        self.assertEqual(self.offers("solve", "octile", "--solver", "d"), ["dijkstra"])
        self.assertEqual(self.offers("import", "maze.png", "--start", ""), [])

    def test_suites_and_files_but_nothing_for_a_number(self):
        (self.folder / "quite large.toml").touch()
        self.assertEqual(self.offers("run", "qui"), ["quick", "quite large.toml"])
        self.assertEqual(self.offers("solve", "route", "qui"), ["quite large.toml"])
        self.assertEqual(self.offers("run", "quick", "--jobs", ""), [])
