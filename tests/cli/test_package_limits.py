"""A package's tests reach the problem's limits, and its solutions are filed by the package's own."""

import re

from support import CommandTest

SIZE = '[input]\nbefore = "{rows} {cols}"\n'
RIGHT = '#include <stdio.h>\nint main(void) { puts("0"); }'
SUM_OF_CELLS = """#include <stdio.h>
int main(void) {
  int cases, rows, cols, cells = 0;
  for (scanf("%d", &cases); cases--;) {
    scanf("%d %d", &rows, &cols);
    for (cells += rows * cols; rows--;) scanf("%*s");
  }
  return cells <= 20 ? 42 : 43;
}"""


class PackageLimits(CommandTest):
    def problem(self, text, folder="own"):
        self.write(f"{folder}/reference", "#!/bin/sh\n: >output.txt\necho 0\n").chmod(0o755)
        self.write(f"{folder}/problem.toml", f'format = 1\nname = "p"\nreference = "reference"\n{text}')
        return folder

    def build(self, problem, solutions="class", **options):
        return self.gridbench("tests", problem, "--solutions", solutions, "--seconds", 0.1, "--timeout", 60, "--out", "pack", **options)

    def inputs(self):
        return [path.read_text() for path in self.folder.glob("pack/data/*/*.in")]

    def test_files_reach_a_validator_s_limit_on_the_sum_of_sizes(self):
        self.write("own/valid.c", SUM_OF_CELLS)
        problem = self.problem(f'validator = "valid.c"\nmax_size = 6\n{SIZE}[cases]\nbefore = "{{count}}"\ncount = [1, 24]')
        self.write("class/many.c", '#include <stdio.h>\nint main(void) { int cases; scanf("%d", &cases); return cases == 20; }')
        self.gridbench("stress", problem, "--solutions", "class", "--count", 400, "--out", "found", expect=1)
        self.build(problem)
        for start in ("20\n1 1\n", "1\n4 4\n", "1\n1 6\n"):
            self.assertTrue(any(text.startswith(start) for text in self.inputs()), start)

    def test_many_cases_with_long_lists_make_no_huge_file(self):
        lists = 'after = "{q.count}\\n{q}"\n[lists.q]\ncount = [1, 2000]\nline = "{r}"\nr = [1, 2]\n'
        problem = self.problem(f'max_size = 1\n{SIZE}{lists}[cases]\nbefore = "{{count}}"\ncount = [1, 10_000]')
        self.write("class/right.c", RIGHT)
        self.build(problem)
        self.assertTrue(any(text.startswith("10000\n") for text in self.inputs()))
        self.assertLess(max(text.count("\n") for text in self.inputs()), 350_000)

    def test_an_executable_reference_runs_in_a_folder_of_its_own(self):
        problem = self.problem("max_size = 1\n" + SIZE, "week 1")
        self.write("output.txt", "mine")
        self.write("class/right.c", RIGHT)
        self.assertRegex(self.build(problem).stdout, r"Nothing broke:\n.*\n  accepted/reference:")
        self.run_rows(self.write("case.in", "1 1\n.\n"), "--problem", problem)
        self.assertEqual((self.folder / "output.txt").read_text(), "mine")

    def test_a_wrong_solution_is_held_to_the_package_s_time_limit(self):
        slow = "#include <stdio.h>\n#include <time.h>\nint main(void) { char cell; scanf(\"1 1 %c\", &cell); if (cell == '.') puts(\"7\"); else for (puts(\"0\"); clock() < 1.05 * CLOCKS_PER_SEC;); }"
        self.write("class/wrong_answer/slow.c", slow)
        self.write("class/wrong_answer/right.c", RIGHT)
        text = self.build(self.problem("max_size = 1\n" + SIZE), "class/wrong_answer", expect=1).stdout
        self.assertTrue(text.endswith("Not as its folder says:\n  right.c is accepted\n  slow.c is time_limit_exceeded\n"), text)
        self.assertEqual(re.search(r"Time limit: (\S+) s", text)[1], "1")
        self.assertIn("permitted: [AC, WA, TLE]", (self.folder / "pack/submissions/submissions.yaml").read_text())

    def test_no_package_is_written_that_cannot_be_read_back(self):
        problem = self.problem('max_size = 2\n[input]\nfree = "0"\nwall = "1"\nafter = "{rows}"')
        self.gridbench("generate", problem, "--family", "random", "--size", 2)
        self.write("class/right.c", RIGHT)
        self.assertIn("cannot be read back", self.build(problem, expect=2).stderr)
        self.assertFalse((self.folder / "pack").exists())
