"""A whole class under --solutions: each program is judged as a contest would, and none can harm another."""

import os
import re
import subprocess
import unittest

from support import SANITIZED, CommandTest, needs, read_csv

OPEN = "2 2\n00\n00\n"
RIGHT = "print(2, 'DR')\n"
PRINTS_ANSWER = "#include <stdio.h>\nint main(void) { puts(ANSWER); }\n"
RIGHT_IN_C = PRINTS_ANSWER.replace("ANSWER", '"2 DR"')
DYING = "import threading\nthreading.Thread(target=lambda: (print(1), [][0])).start()\n"


class ClassTest(CommandTest):
    def grades(self, *arguments, tests=None, problem="route", **options):
        self.runs = getattr(self, "runs", 0) + 1
        self.out = f"out{self.runs}"
        arguments = (tests or self.write("case.txt", OPEN), "--problem", problem, "--solutions", "class", "--timeout", 100, *arguments)
        self.rows = {row["solver"]: row for row in self.run_rows(*arguments, "--repeat", 1, out=self.out, **options)}
        return {row["solver"]: row["status"] for row in read_csv(self.folder / self.out / "verdicts.csv")}

    def problem(self, reference, more=""):
        self.write("own/reference.py", reference)
        self.write("own/problem.toml", f'format = 1\nname = "p"\nreference = "reference.py"\n{more}\n[input]\nbefore = "{{rows}} {{cols}}"\n')
        return {"problem": "own", "tests": self.write("own.txt", "1 2\n..\n")}


class Surroundings(ClassTest):
    def test_a_classmate_s_file_hides_no_module(self):
        self.write("class/queue.py", "from queue import Queue\nQueue()\n" + RIGHT)
        self.write("class/ann.py", "from queue import Queue\nassert __name__ == '__main__'\n" + RIGHT)
        self.write("class/forgetful.py", "sys.stdout.write('2 DR')")
        self.assertEqual(self.grades(expect=1), {"ann.py": "ok", "forgetful.py": "crash", "queue.py": "ok"})

    def test_each_run_has_an_empty_folder_and_online_judge(self):
        self.write("output.txt", "mine")
        redirects = '#include <stdio.h>\nint main(void) {\n%s\nfreopen("output.txt", "w", stdout);\n#endif\nputs("2 DR"); }'
        self.write("class/always.c", redirects % "#if 1")
        self.write("class/at_home.c", redirects % "#ifndef ONLINE_JUDGE")
        self.write("class/fresh.py", "import os\nassert os.environ['ONLINE_JUDGE'] and not os.listdir()\nopen('kept', 'w')\n" + RIGHT)
        self.assertEqual(self.grades(tests=self.write("two.txt", OPEN * 2), expect=1), {"always.c": "wrong", "at_home.c": "ok", "fresh.py": "ok"})
        self.grades(**self.problem("open('output.txt', 'w')\n" + RIGHT), expect=1)
        self.assertEqual((self.folder / "output.txt").read_text(), "mine")

    def test_a_folder_with_a_main_file_is_one_solution(self):
        self.write("class/ann/main.c", '#include "text.c"\nint say(const char *);\nint main(void) { return say(text) < 0; }')
        self.write("class/ann/text.c", 'const char *text = "2 DR";')
        self.write("class/ann/parts/say.c", "#include <stdio.h>\nint say(const char *text) { return puts(text); }")
        self.write("class/late/bo/Main.py", "import queue\nprint(queue.TEXT)")
        self.write("class/late/bo/queue.py", "TEXT = '2 RD'")
        for name in ("main.py", "cy.py", "accepted/main.py", "accepted/di.py"):
            self.write("class/" + name, RIGHT)
        self.write("class/late/bo/eve.py", RIGHT)
        alone = dict.fromkeys(["main.py", "cy.py", "accepted/main.py", "accepted/di.py"], "ok")
        self.assertEqual(self.grades(expect=1), {"ann": "ok", "late/bo": "wrong", **alone})
        self.assertEqual(re.findall(r"(\S+) is not judged", self.last_run.stderr), ["class/late/bo/eve.py"])
        report = self.gridbench("stress", "route", "--solutions", "class/late", "--out", "found", expect=1).stdout
        self.assertIn("--external bo=class/late/bo/", report)
        self.assertIn("bo is wrong", self.gridbench("run", "case.txt", "--problem", "route", "--external", "bo=class/late/bo/", expect=1).stderr)

    def test_a_file_in_an_unknown_language_has_a_row(self):
        for name in ("ann.py", "bo.kt", "cy.zip", "di.cpp.txt", "ed/Main.hs", "ed/Queue.hs", "flo.d", "README", "notes.md", "grid.h"):
            self.write("class/" + name, RIGHT)
        self.write("class/ann.d", "ann.o: ann.c\n")
        self.assertEqual(self.grades(expect=3), {"ann.py": "ok", **dict.fromkeys(["bo.kt", "cy.zip", "di.cpp.txt", "ed", "flo.d"], "unsupported")})
        self.assertRegex(self.last_run.stdout, r"bo.kt .* not judged: unknown language")
        self.assertEqual(self.rows["ed"]["reason"], "its language is not known: .hs")
        self.assertIn("nothing is known of bo.kt, ", self.gridbench("merge", self.out, "--out", "merged", expect=3).stderr)

    def test_no_file_is_lost_or_taken_for_a_student_without_a_word(self):
        for name in ("late/main.py", "late/bo.c", "two/main.py", "two/Main.PY", "pkg/__main__.py", "pkg/helper.py", "partially_accepted/main.py", "partially_accepted/cy.py"):
            self.write("class/" + name, RIGHT)
        (self.folder / "class/gone.py").symlink_to("nowhere")
        right = ["late", "two/main.py", "two/Main.PY", "pkg", "partially_accepted/main.py", "partially_accepted/cy.py"]
        self.assertEqual(self.grades(expect=1), {"gone.py": "crash", **dict.fromkeys(right, "ok")})
        for words in ("class/late/bo.c is not judged", "class/two has both Main.PY and main.py", "gone.py: error: this link leads to no file"):
            self.assertIn(words, self.last_run.stderr)
        self.write("java/ann/Helper.java", "class Helper {}")
        self.assertIn("needs a folder with Main.java", self.gridbench("run", "missing.txt", "--solutions", "java", expect=2).stderr)

    def test_no_name_and_no_size_stops_the_class(self):
        for name in (b"\xd5\xc5.py", b"\xd5\xc6.py", b"\xc0\xee.c", b"a" * 220 + b"1.py", b"a" * 220 + b"2.py"):
            self.write("class/" + os.fsdecode(name), RIGHT if name.endswith(b"py") else RIGHT_IN_C)
        self.write("class/huge.py", "#" * 2**24 + "\n")
        grades = self.grades(expect=1)
        self.assertEqual((grades.pop("huge.py"), list(grades.values())), ("crash", ["ok"] * 5))
        self.assertIn("%D5%C5.py", grades)

    def test_no_program_stops_the_class_by_acting_the_machine_s_faults(self):
        self.write("class/full.py", "raise OSError(28, 'No space left on device')")
        self.write("class/files.py", "raise OSError(23, 'Too many open files in system')")
        self.write("class/killed.py", "import os\nos.kill(0, 9)")
        self.write("class/parent.py", "import os, time\nos.kill(os.getppid(), 9)\ntime.sleep(600)")
        self.write("class/crasher.c", "/* crash */")
        self.write("class/right.c", RIGHT_IN_C)
        compiler = "c=if grep -q crash {source}; then echo internal compiler error; kill -SEGV $$; fi; gcc -o {program} {source}"
        grades = self.grades("--compile", compiler, expect=1)
        self.assertEqual((grades.pop("right.c"), list(grades.values())), ("ok", ["crash"] * 5))
        self.assertIn("does not compile: internal compiler error", self.rows["crasher.c"]["reason"])

    def test_the_grades_stand_alone_and_whole(self):
        name = "secret/" + "a-long-name-" * 10 + "1.in"
        self.write("data/" + name, OPEN)
        self.write("class/ann.py", RIGHT)
        self.write("class/bo.py", "print(-1)")
        self.grades(tests="data", expect=1)
        self.assertIn("wrong on " + name, self.last_run.stdout)
        for aside in ("…", "speed-up", "PAR-2", "is wrong on", "the times"):
            self.assertNotIn(aside, self.last_run.stdout + self.last_run.stderr)
        self.assertIn("PAR-2", (self.folder / self.out / "summary.md").read_text())


class Judges(ClassTest):
    def test_a_dead_thread_fails_a_reference_or_a_checker_and_is_a_solution_s_crash(self):
        self.write("class/right.py", "print(1, 2)")
        self.write("class/dying.py", DYING)
        self.assertEqual(self.grades(**self.problem("print(1, 2)"), expect=1), {"dying.py": "crash", "right.py": "ok"})
        self.write("own/check.py", DYING)
        for reference, more in [(DYING, ""), ("print(3)", 'testlib_checker = "check.py"')]:
            own = self.problem(reference, more)
            result = self.gridbench("run", own["tests"], "--problem", "own", "--solutions", "class", expect=3)
            self.assertIn("one of its threads died", result.stderr)

    def test_a_reference_that_prints_nothing_makes_no_solution_wrong(self):
        self.write("class/right.py", "print(1)")
        own = self.problem("from concurrent.futures import *\nThreadPoolExecutor().submit(lambda: 1 / 0)")
        self.assertIn("prints nothing", self.gridbench("run", own["tests"], "--problem", "own", "--solutions", "class", expect=3).stderr)
        self.write("own/check.py", "import sys\nsys.exit(43 if sys.stdin.read() else 42)")
        self.assertEqual(self.grades(**self.problem("", 'checker = "check.py"'), expect=1), {"right.py": "wrong"})

    def test_a_validator_s_bug_is_no_refusal(self):
        self.write("class/right.py", "print(1)")
        self.problem("print(1)", 'validator = "valid.py"')
        for on_one_row, code in [("assert False, 'index out of range'", 0), ("raise ValueError", 0), ("os.abort()", 0), ("[][0]", 3), ("os.kill(os.getpid(), 11)", 3)]:
            self.write("own/valid.py", f"import os\nif input().split()[0] == '1': {on_one_row}\nos._exit(42)")
            result = self.gridbench("stress", "own", "--solutions", "class", "--count", 4, "--max-size", 2, expect=code)
            self.assertEqual("the validator own/valid.py fails" in result.stderr, code == 3, result.stderr)

    def test_testlib_s_partial_scores_are_not_right(self):
        checker = "import sys\nscore = int(open(sys.argv[2]).read())\nprint('ok' if score == 9 else f'partially correct ({score}) ' + 'x' * 9999, file=sys.stderr)\nsys.exit(score % 9)"
        self.write("own/check.py", checker)
        for score in (0, 3, 9):
            self.write(f"class/{score}.py", f"print({score})")
        self.assertEqual(self.grades(**self.problem("print(9)", 'testlib_checker = "check.py"'), expect=1), {"0.py": "wrong", "3.py": "wrong", "9.py": "ok"})

    def test_an_answer_file_that_disagrees_is_a_finding(self):
        self.write("class/ann.py", RIGHT)
        self.write("data/1.in", OPEN)
        self.write("data/1.ans", "2\r\nDR".encode("utf-16"))
        self.write("data/2.in", OPEN)
        self.grades(tests="data")
        for answer, cause in [("2\nRD\n", "shortest, but DR is smaller"), ("", "expected a length"), ("2\nDR\n2\nDR\n", "there is extra text")]:
            self.write("data/2.ans", answer)
            self.assertEqual(self.grades(tests="data", expect=1), {"ann.py": "ok"})
            self.assertIn("data/2.ans disagrees with the reference: " + cause, self.last_run.stderr)
        self.write("data/2.ans", "2\nRD\n")
        self.grades("--any-shortest", tests="data")

    def test_check_refuses_an_endless_stream_of_cases(self):
        with subprocess.Popen(["yes", "1 1\n0"], stdout=subprocess.PIPE) as cases:
            check = self.start("check", "route", "-", self.write("answers", ""), "--memory", 256, stdin=cases.stdout, stderr=subprocess.PIPE)
            self.assertIn(b"past the limit of 256 MiB", check.communicate(timeout=280)[1])
        self.assertEqual(check.returncode, 2)


class Cache(ClassTest):
    def test_the_compiler_says_which_headers_count(self):
        self.write("class/a.c", "#define NAMED <answer.h>\n#include NAMED\n" + PRINTS_ANSWER)
        home = {"env": {**os.environ, "HOME": str(self.folder / "my $home")}}
        for flags in ("-I ~/first -I ~/lib", "-isystem ~/first -isystem ~/lib"):
            arguments = ("--compile", f"c=echo >> compiled.log; gcc {flags} -o {{program}} {{source}}")
            for place, answer, status, compiles in [("lib", "DR", "ok", 1), ("lib", "DR", "ok", 0), ("lib", "RD", "wrong", 1), ("first", "DR ", "ok", 1)]:
                header = self.write(f"my $home/{place}/answer.h", f'#define ANSWER "2 {answer}"\n')
                log = self.write("compiled.log", "")
                self.assertEqual((self.grades(*arguments, expect=None, **home), len(log.read_text())), ({"a.c": status}, compiles))
            header.unlink()

    def test_a_build_is_not_used_again_where_no_listing_shows_all_that_it_reads(self):
        self.write("class/a.c", "#ifndef ANSWER\nextern char ANSWER[];\n#endif\n" + PRINTS_ANSWER)
        for answer, status in [("2 DR", "ok"), ("2 RD", "wrong")]:
            self.write("flags", f"'-DANSWER=\"{answer}\"'")
            self.write("lib/k.h", f'#define ANSWER "{answer}"\n')
            self.write("lib/k.c", f'char ANSWER[] = "{answer}";\n')
            subprocess.run("gcc -c k.c && ar rcs libk.a k.o", shell=True, cwd=self.folder / "lib", check=True)
            environment = {**os.environ, "LIBRARY_PATH": "lib", "FLAG": f'-DANSWER="{answer}"'}
            for flags in ('"$FLAG"', "@flags", "-lk", "-Wl,-Llib,-lk", "-isystem lib -include k.h"):
                with self.subTest(flags):
                    command = f"c=gcc -o {{program}} {{source}} {flags}"
                    self.assertEqual(self.grades("--compile", command, expect=None, env=environment), {"a.c": status})

    def test_a_build_is_not_used_again_with_another_or_an_unknown_compiler(self):
        self.write("class/a.c", PRINTS_ANSWER)
        script = '#!/bin/sh\n[ "$1" = --version ] && exec cat version\nexec gcc "-DANSWER=\\"$(cat version)\\"" "$@"\n'
        for name in ("cc", "build"):
            self.write("bin/" + name, script).chmod(0o755)
            for version, status in [("2 DR", "ok"), ("2 RD", "wrong")]:
                self.write("version", version)
                self.assertEqual(self.grades("--compile", f"c=bin/{name} -o {{program}} {{source}}", expect=None), {"a.c": status})


@unittest.skipIf(SANITIZED, "the time goes to the compilers, which the sanitizers do not see")
class Runtimes(ClassTest):
    ODD_NAME = "class/" + os.fsdecode(b"_\xd5\xc5_test")

    @needs("javac")
    def test_java_has_its_memory_for_what_is_live_and_reads_utf_8(self):
        source = """public class Main {
              static byte[][] recent = new byte[200][];
              public static void main(String[] words) {
                byte[] live = new byte[%d << 20];
                for (int i = 0; i < 6000; i++) recent[i %% 200] = new byte[100000];
                int letters = new java.util.Scanner(System.in).useDelimiter("$").next().replaceAll("[0-9\\\\s]", "").length();
                System.out.printf("%%.1f %%s é", letters + 0.0 + live[0], System.getProperty("ONLINE_JUDGE"));
              }
            }"""
        self.write(self.ODD_NAME + ".java", source % 180)
        self.write("class/greedy/Main.java", source % 260)
        self.write("class/greedy/Helper.java", "class Helper {}")
        own = self.problem("print('2.0 true é')")
        self.write("own/problem.toml", (self.folder / "own/problem.toml").read_text() + 'free = "·"\n')
        self.write("own.txt", "1 2\n··\n")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
        self.assertEqual(self.grades("--memory", 256, **own, env=environment), {"_%D5%C5_test.java": "ok", "greedy": "memory"})

    @needs("rustc")
    def test_a_rust_thread_s_panic_is_a_crash_and_its_modules_count(self):
        self.write(self.ODD_NAME + ".rs", "fn main() { let _ = std::thread::spawn(|| { panic!() }).join(); }")
        self.write("class/ann/main.rs", 'fn main() { if cfg!(ONLINE_JUDGE) { print!("{}", include_str!("../answer.txt")) } }')
        for answer, status in [("2 DR", "ok"), ("2 RD", "wrong")]:
            self.write("class/answer.txt", answer)
            self.assertEqual(self.grades(expect=1), {"_%D5%C5_test.rs": "crash", "ann": status})

    @needs("go")
    @needs("node")
    def test_garbage_does_not_count_against_go_or_node(self):
        in_go = "package main\nvar kept [1400][]byte\nfunc main() { for i := 0; i < 9000; i++ { kept[i%1400] = make([]byte, 100000); for j := 0; j < 100000; j += 4000 { kept[i%1400][j] = 1 } }; say() }"
        self.write("class/ann/main.go", in_go)
        self.write("class/ann/_say.go", 'package main\nimport "os"\nfunc say() { os.Stdout.WriteString("2 DR") }')
        self.write(self.ODD_NAME + ".js", "const kept = []; for (let i = 0; i < 14000; i++) kept[i % 1600] = new Array(10000).fill(0.5); console.log(2, 'DR')")
        self.assertEqual(self.grades("--memory", 256), {"ann": "ok", "_%D5%C5_test.js": "ok"})
