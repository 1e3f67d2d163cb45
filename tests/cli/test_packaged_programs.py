"""The programs of a package work as other judges build them: by the files' names, with none of our flags."""

import json
import math
import re
import subprocess
import unittest

from support import SANITIZED, CommandTest, needs

IN_JAVA = "public static void main(String[] words) { System.out.println(7); }"


@unittest.skipIf(SANITIZED, "the time goes to the compilers, which the sanitizers do not see")
class PackagedPrograms(CommandTest):
    def package(self, *options, more=""):
        self.write("own/seven.c", '#include <stdio.h>\nint main(void) { puts("7"); }')
        self.write("own/problem.toml", f'format = 1\nname = "p"\nreference = "seven.c"\nmax_size = 1\n{more}')
        result = self.gridbench("tests", "own", "--solutions", "class", "--out", "pack", "--seconds", 0.1, "--timeout", 60, *options)
        self.errors = result.stderr
        return result.stdout

    def assert_runs(self, name, files, script):
        folder = self.folder / "pack/submissions/accepted" / name
        self.assertEqual(sorted(path.name for path in folder.iterdir()), files)
        result = subprocess.run(script, shell=True, cwd=folder, capture_output=True, text=True)
        self.assertEqual(result.stdout, "7\n", result.stderr)

    def test_includes_resolve_and_only_units_are_compiled(self):
        self.write("shared/x.h", '#include "deep/x.h"\n#include <stdio.h>\n')
        self.write("shared/deep/x.h", "#define SEVEN 7\n")
        self.write("lib/far.h", "int say(int);\n")
        body = 'int main(void) {\n#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif\nsay(SEVEN); }'
        self.write("class/ann/main.c", '\ufeff#include "../../shared/x.h"\r\n# include <far.h>\n#include "table.c"\n' + body)
        self.write("class/ann/table.c", "int table = 1;\n")
        self.write("class/ann/src/say.c", '#include "../../../shared/x.h"\nint say(int n) { return printf("%d\\n", n); }')
        self.package("--compile", "c=gcc -DONLINE_JUDGE -I lib -o {program} {source}")
        self.assert_runs("ann", ["far.h", "main.c", "other-x.h", "say.c", "table.c.h", "x.h"], "gcc *.c && ./a.out")

    def test_python_has_an_entry_point_and_the_time_limit_is_the_printed_one(self):
        self.write("class/queue.py", "from queue import Queue\nprint(7)")
        self.write("class/a.py", "print(7)\nNUMBER = 7")
        self.write("class/z.py", "import a")
        text = self.package()
        self.assert_runs("queue.py", ["main.py"], "python3 -B main.py")
        self.assert_runs("z.py", ["a.py", "main.py"], "python3 -B main.py")
        self.assertEqual(json.loads((self.folder / "pack/submissions.json").read_text()), {"submissions/accepted/z.py/": {"entry_point": "main.py"}})
        limit, slowest = map(float, re.search(r"Time limit: (\S+) s. The slowest right solution takes (\S+) s", text).groups())
        self.assertEqual(float((self.folder / "pack/.timelimit").read_text()), limit)
        multiplier = float(re.search(r"time_multiplier: (\S+)", (self.folder / "pack/problem.yaml").read_text())[1])
        self.assertEqual(math.ceil(max(slowest, 0.3) * multiplier), limit)

    def test_what_no_package_can_carry_is_named(self):
        self.write("class/asks.py", "import os\nprint(7 if 'ONLINE_JUDGE' in os.environ else 0)")
        self.write("class/deep/main.py", "import lib.aid")
        self.write("class/deep/lib/aid.py", "print(7)")
        self.write("class/plain.py", "print(7)")
        self.package()
        self.assertEqual(re.findall(r"class/(\w+)\S* may fail", self.errors), ["asks", "deep"])

    def test_a_partial_score_of_testlib_is_wrong_there_too(self):
        self.write("class/a.py", "print(7)")
        self.write("own/check.py", "import sys\nprint('ok' if '7' in open(sys.argv[2]).read() else 'partially correct (0)', file=sys.stderr)")
        self.package(more='testlib_checker = "check.py"')
        for output, code in [(b"7", 42), (b"6", 43)]:
            run = subprocess.run(["pack/output_validators/checker/run", "pack/.timelimit", "pack/.timelimit", "./"], input=output, cwd=self.folder)
            self.assertEqual(run.returncode, code)

    def test_judges_are_told_that_the_worst_failure_counts(self):
        self.write("class/both.py", "import sys\nassert '#' not in sys.stdin.read()\nprint(6)")
        self.package()
        self.assertTrue((self.folder / "pack/submissions/run_time_error/both.py").exists())
        self.assertIn("run_time_error:\n  permitted: [AC, WA, TLE, RTE]", (self.folder / "pack/submissions/submissions.yaml").read_text())
        first = min((self.folder / "pack/data").glob("*/*.in"))
        self.assertEqual((self.folder / "pack/data/testdata.yaml").exists(), "#" not in first.read_text())

    @needs("javac")
    def test_java_is_named_after_its_class(self):
        self.write("class/ann smith.java", f"\ufeffpackage week1;\npublic class Maze {{ {IN_JAVA} }}")
        self.write("class/bo.java", f"public class Grid {{ static void main(int n) {{}} }}\nclass Solver {{ {IN_JAVA} }}")
        self.package()
        self.assert_runs("ann_smith.java", ["Maze.java"], "javac -encoding UTF-8 *.java && java Maze")
        self.assert_runs("bo.java", ["Grid.java", "Main.java"], "javac *.java && java Main")

    @needs("rustc")
    @needs("node")
    def test_modules_of_rust_and_javascript_need_no_folder(self):
        self.write("class/ann/main.rs", '// mod aid;\nmod aid;\nfn main() { println!("{}", aid::deep::SEVEN); }')
        self.write("class/ann/aid/mod.rs", "pub mod deep;")
        self.write("class/ann/aid/deep.rs", "pub const SEVEN: u8 = 7; // The end.")
        self.write("class/bo.cjs", "console.log(require('../lib/seven'))")
        self.write("lib/seven/index.js", "module.exports = 7")
        self.package()
        self.assert_runs("ann", ["main.rs"], "rustc *.rs && ./main")
        self.assert_runs("bo.cjs", ["index.js", "main.js"], "node main.js")
