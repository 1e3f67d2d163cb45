"""Past a limit of docs/limits.md, gridbench says which, and takes little memory to do so."""

import os
import subprocess
import sys

from support import GRIDBENCH, SANITIZED, CommandTest

# A child's peak includes its parent's, so it is started from a fresh, small process.
PRINT_PEAK_KIB = """
import resource, subprocess, sys
status = subprocess.call(["sh", "-c", sys.argv[1]], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
ENDLESS_ZEROS = "tr '\\0' 0 </dev/zero"


class Limits(CommandTest):
    def assert_ends(self, command, message, status=2):
        """`command` is for the shell, where $G is the program. No file that it writes may pass 64 MiB."""
        result = subprocess.run(
            [sys.executable, "-S", "-c", PRINT_PEAK_KIB, f"ulimit -f 131072; {command}"],
            capture_output=True,
            text=True,
            cwd=self.folder,
            env={**os.environ, "G": GRIDBENCH},
            timeout=120,
        )
        actual_status, peak_kib = map(int, result.stdout.split())
        with self.subTest(command):
            self.assertIn(message, result.stderr)
            self.assertEqual(actual_status, status)
            if not SANITIZED:
                self.assertLess(peak_kib, 100 * 1024)

    def test_sizes(self):
        self.assert_ends('echo 16385 16384 | "$G" solve route', "past the limit of 268435456 cells")
        self.assert_ends('echo 99999999999999999999 2 | "$G" solve route', "past the limit of 268435456 cells")
        self.assert_ends('echo 129 | "$G" solve escape', "past the limit of 128x128")
        self.assert_ends('"$G" generate route --family random --size 16385', "past the limit of 268435456 cells")

    def test_a_size_line_alone_allocates_nothing(self):
        self.assert_ends('echo 268435456 1 | "$G" solve route', "ends after 0")
        self.write("a.map", "height 268435456\nwidth 1\nmap\n.\n")
        self.assert_ends('echo 0 a.map 1 1 0 0 0 0 0 | "$G" solve route --map a.map', "ends after 1")

    def test_endless_lines(self):
        for command in ("solve route", "run - --problem route"):
            self.assert_ends(f'cat /dev/zero | "$G" {command}', "expected the size of case 1")
            self.assert_ends(f'(echo 2 2; {ENDLESS_ZEROS}) | "$G" {command}', "this row has more than 1000002")
            self.assert_ends(f'(printf "#"; {ENDLESS_ZEROS}) | "$G" {command}', "past the limit of 65536 bytes")
        self.write("a.scen", "0 a.map 2 2 0 0 0 0 0\n")
        self.assert_ends('"$G" solve route /dev/zero --map a.map', "past the limit of 65536 bytes")
        self.assert_ends('"$G" solve route a.scen --map /dev/zero', "past the limit of 65536 bytes")
        endless_map = r"(printf 'height 2\nwidth 2\nmap\n'; tr '\0' . </dev/zero)"
        self.assert_ends(f'{endless_map} | "$G" solve route a.scen --map /dev/stdin', "this row has more than 1000002")

    def test_answers(self):
        self.write("in", "3\n000\n000\n000\n")
        self.assert_ends('"$G" check escape in /dev/zero', "past the limit of 16777568 bytes")
        self.assert_ends('(echo east; yes "" | head -c 8000000) | "$G" check escape in -', "", status=0)

    def test_suites(self):
        (self.folder / "zero.toml").symlink_to("/dev/zero")
        self.assert_ends('"$G" run zero.toml', "past the limit of 262144 bytes")
        for options, message in [
            ({"extra": "a." * 100_000 + "a = 1"}, "past the limit of 10000 dots"),
            ({"extra": "a." * 10_000 + "a = 1"}, 'unknown key "a"'),
            ({"extra": "a = " + "[" * 100_000}, "nested"),
            ({"count": 10**12 + 1}, "past the limit of 1000000000000 instances"),
            ({"sizes": range(1, 1002), "families": ["random"] * 20}, "past the limit of 20000 combinations"),
        ]:
            self.suite(**options)
            self.assert_ends('"$G" run suite.toml', message)

    def test_options(self):
        self.suite()
        externals = " ".join(f"--external s{number}=true" for number in range(257))
        for options, message in [
            ("--repeat 10001", "from 1 to 10000"),
            ("--jobs 1025", "from 1 to 1024"),
            ("--shard 0/1000001", "from 1 to 1000000"),
            (externals, "256"),
            (f"--external {'x' * 201}=true", "200"),
        ]:
            self.assert_ends(f'"$G" run suite.toml {options}', message)

    def test_results_folders(self):
        self.run_rows(self.suite(), "--solvers=bfs")
        for name, message in (("runs.csv", "1048576 bytes"), ("manifest.json", "16777216 bytes")):
            os.truncate(self.folder / "out" / name, 1 << 30)
            self.assert_ends('"$G" report out', f"past the limit of {message}")
        self.write("out/manifest.json", "[" * 8_000_000)
        self.assert_ends('"$G" report out', "past the limit of 250000 values")
        self.write("out/manifest.json", '{"a":' * 250_000 + "0" + "}" * 250_000)
        self.assert_ends('"$G" report out', "this file is damaged")
