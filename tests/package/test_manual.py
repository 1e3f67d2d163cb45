"""Follows the README and the tutorials as a reader would, with their commands taken from the Markdown itself.

- In a `console` block, each line after `$ ` is run, and must exit 0 unless `$ echo $?` shows another code. Of the output
  shown, every line that has no digit must be printed. The others hold times, or counts that depend on the machine.
- After "Save this as `FILE`:" a block is written, and after "Make this change in `FILE`:" it is applied.
- Other blocks are passed over. Those marked `sh` install gridbench, which `installed` has done.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installed import BUILD, DOCS, PREFIX, SCRATCH

BLOCK = re.compile(r"(?:(Save this as|Make this change in)\s`([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?", re.MULTILINE)


class Reader(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(dir=SCRATCH.name))
        self.folder = self.clone = self.home / "gridbench"
        self.clone.mkdir()
        (self.clone / "examples").symlink_to(DOCS / "examples")
        (self.clone / "datasets").symlink_to(PREFIX / "share" / "gridbench" / "datasets")
        self.environment = {**os.environ, "HOME": str(self.home), "PATH": f"{PREFIX / 'bin'}:{os.environ['PATH']}"}
        self.environment.pop("XDG_CACHE_HOME", None)
        # Solutions start hundreds of times, and a version manager's `python3` is a script that takes ten times as long.
        self.environment["GRIDBENCH_RUN_PYTHON"] = f"{shlex.quote(sys.executable)} -S -B {{source}}"

    def use_the_python_package(self):
        python = Path(re.search(r"(?m)^GRIDBENCH_PYTHON:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text())[1])
        self.environment["PATH"] = f"{python.parent}:{self.environment['PATH']}"
        self.environment["PYTHONPATH"] = str(next(PREFIX.glob("lib/python*/site-packages")))

    def follow(self, page):
        blocks = BLOCK.findall((DOCS / page).read_text())
        self.assertIn("console", [language for _, _, language, _ in blocks])
        for action, file, language, text in blocks:
            if action == "Save this as":
                (self.folder / file).write_text(text)
            elif action:
                self.apply(text, self.folder / file)
            elif language == "console":
                for command, shown, code in COMMAND.findall(text):
                    self.assert_shows(self.enter(command, int(code or 0)), shown)

    def apply(self, difference, path):
        for hunk in difference.split("@@\n"):
            before, after = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != mark) for mark in "+-")
            self.assertEqual(path.read_text().count(before), 1, before)
            path.write_text(path.read_text().replace(before, after))

    def enter(self, command, code=0):
        """Returns all that it printed. A `cd` lasts."""
        script = f'trap \'pwd >"$HOME/.folder"\' EXIT\n{command}'
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        result = subprocess.run(["bash", "-c", script], cwd=self.folder, env=self.environment, timeout=600, **options)
        self.assertEqual(result.returncode, code, f"{command}\n{result.stdout[-4000:]}")
        self.folder = Path((self.home / ".folder").read_text().rstrip("\n"))
        return result.stdout

    def assert_shows(self, printed, shown):
        for line in shown.splitlines():
            if line.strip() != "..." and not re.search(r"\d", line):
                self.assertIn(" ".join(line.split()), " ".join(printed.split()))


class Manual(Reader):
    def test_comparing_versions_its_workflow_and_the_readme(self):
        """In one, since the last two use the programs that the tutorial builds."""
        page = "docs/tutorials/compare-versions.md"
        self.follow(page)

        self.environment["GITHUB_STEP_SUMMARY"] = str(self.home / "summary")
        self.check_out_a_merge()
        for step in re.findall(r"(?m)^ +- run: (.*)", (DOCS / page).read_text()):
            self.enter(step, 1 if step.startswith("gridbench ab") else 0)
        self.assertRegex((self.home / "summary").read_text(), r"flood.*slower")
        self.assertTrue((self.folder / "old" / "later").exists(), "other people's commits are on both sides")

        self.folder = self.clone
        self.use_the_python_package()
        self.follow("README.md")

    def check_out_a_merge(self):
        """As GitHub does: `new` is the change merged into a base that has moved on, and there is no `old` yet."""
        self.enter(
            "mkdir -p ../job/new && cd ../job/new && tutorial=../../my-solver && set -e\n"
            "git config --global user.name test && git config --global user.email test@example.invalid\n"
            "git init -qb main && cp $tutorial/old/{CMakeLists.txt,main.cpp,bench.toml} . && git add . && git commit -qm base\n"
            "git switch -qc change && cp $tutorial/new/main.cpp . && git commit -qam change\n"
            "git switch -q main && touch later && git add later && git commit -qm later\n"
            "git merge -q --no-edit change && cd .."
        )

    def test_moving_ai(self):
        self.follow("docs/tutorials/moving-ai.md")
        self.assertIn("mine", (self.folder / "race" / "report.html").read_text())
        self.enter("build/own-pathfinder stress octile --solvers mine --no-guarantees --seconds 0.5")

    def test_contest_tests(self):
        self.follow("docs/tutorials/contest-tests.md")
        verdicts = (self.folder / "judged" / "verdicts.csv").read_text()
        for verdict in ("accepted/count.py,ok", "wrong_answer/no_modulo.py,wrong", "wrong_answer/first_column.py,wrong"):
            self.assertIn(verdict, verdicts)
