"""Solutions as source files: compiling, the cache, and the user's own commands."""

import os
import sys
import unittest

from support import SANITIZED, CommandTest, needs

OPEN = "2 2\n00\n00\n"
IN_C = '#include <stdio.h>\nint main(void) { puts(ANSWER); }\n'
RIGHT_IN_C = IN_C.replace("ANSWER", '"2 DR"')
COUNTED = "c=echo >> compiled.log; gcc -o {program} {source}"


class SourceTest(CommandTest):
    def outcomes(self, *arguments, case=OPEN, **options):
        """Each solver's one row."""
        self.runs = getattr(self, "runs", 0) + 1
        rows = self.run_rows(self.write("case.txt", case), "--problem", "route", "--repeat", 1, *arguments, out=f"out{self.runs}", **options)
        return {row["solver"]: row for row in rows}

    def statuses(self, *arguments, **options):
        return {name: row["status"] for name, row in self.outcomes(*arguments, **options).items()}


class Compiling(SourceTest):
    def compilations(self):
        return len((self.folder / "compiled.log").read_text())

    def test_a_folder_gives_every_source_file_by_its_path(self):
        for name in ["class/ann.c", "class/late/b $(o) 'x'.c", "class/.hidden/c.c", "class/._ann.c"]:
            self.write(name, RIGHT_IN_C)
        self.write("class/notes.txt", "")
        self.write("class/CY.PY", b"\xef\xbb\xbfprint(2)\r\nprint('RD')\r\n")
        self.assertEqual(self.statuses("--solutions", "class/", expect=1), {"CY.PY": "wrong", "ann.c": "ok", "late/b $(o) 'x'.c": "ok"})
        self.assertEqual(sorted(os.listdir(self.folder / "class")), ["._ann.c", ".hidden", "CY.PY", "ann.c", "late", "notes.txt"])

    def test_a_file_that_does_not_compile_is_a_verdict_and_the_others_run(self):
        self.write("class/a.c", "int main(void) {\n  return missing;\n}\n")
        self.write("class/b.py", "print(2\n")
        self.write("class/c.c", RIGHT_IN_C)
        self.write("class/d.c", "int helper;")
        rows = self.outcomes("--solutions", "class", expect=1)
        self.assertEqual([row["status"] for row in rows.values()], ["crash", "crash", "ok", "crash"])
        self.assertRegex(rows["a.c"]["reason"], r"^it does not compile: class/a.c:2:\d+: error: .missing. undeclared")
        self.assertIn("it does not compile: SyntaxError", rows["b.py"]["reason"])
        self.assertIn("undefined reference to `main'", rows["d.c"]["reason"])
        self.assertEqual(self.last_run.stderr.count("return missing;"), 1)
        self.assertIn("a.c does not compile, so it wins nothing", (self.folder / "out1/summary.md").read_text().replace("\\", ""))

    def test_a_source_is_compiled_again_only_when_something_that_counts_has_changed(self):
        self.write("a.c", '#include "parts/answer.h"\n' + IN_C)
        self.write("parts/answer.h", '#include "deeper.h"\n')
        self.write("parts/deeper.h", '#define ANSWER "2 DR"\n')
        arguments = ("--external", "a=a.c", "--compile", COUNTED)
        for _ in range(2):
            self.assertEqual((self.statuses(*arguments), self.compilations()), ({"a": "ok"}, 1))
            os.utime(self.folder / "a.c")
        self.write("parts/deeper.h", '#define ANSWER "2 RD"\n')
        self.assertEqual((self.statuses(*arguments, expect=1), self.compilations()), ({"a": "wrong"}, 2))
        self.statuses("--external", "a=a.c", "--compile", COUNTED + " -O1", expect=1)
        self.assertEqual(self.compilations(), 3)

    def test_a_damaged_cache_is_mended_and_one_that_others_can_write_is_not_used(self):
        self.write("a.c", RIGHT_IN_C)
        (self.folder / "home").mkdir()
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"), "HOME": str(self.folder / "home")}
        arguments = ("--external", "a=a.c", "--compile", COUNTED)
        self.statuses(*arguments, env=environment)
        (program,) = self.folder.glob("cache/*/*/program")
        program.write_bytes(program.read_bytes()[:100])
        for _ in range(2):
            self.assertEqual((self.statuses(*arguments, env=environment), self.compilations()), ({"a": "ok"}, 2))
        program.parents[1].chmod(0o777)
        self.statuses(*arguments, env=environment)
        self.assertEqual(len(list(self.folder.glob("home/.cache/*/*/program"))), 1)

    def test_sources_compile_in_parallel_and_two_runs_can_share_the_cache(self):
        for name in "ab":
            self.write(f"class/{name}.c", RIGHT_IN_C)
        meeting = "c=echo >> compiled.log; until [ $(wc -l < compiled.log) -ge 4 ]; do sleep 0.01; done; gcc -o {program} {source}"
        arguments = ("run", self.write("case.txt", OPEN), "--problem", "route", "--solutions", "class", "--compile", meeting, "--jobs", 2)
        runs = [self.start(*arguments, "--out", out) for out in ("first", "second")]
        self.assertEqual([run.wait(60) for run in runs], [0, 0])

    def test_the_user_can_change_both_commands(self):
        self.write("a.c", IN_C)
        defined = "gcc '-DANSWER=\"2 DR\"' -o {program} {source}"
        self.assertEqual(self.statuses("--external", "a=a.c", env={**os.environ, "GRIDBENCH_COMPILE_C": defined}), {"a": "ok"})
        self.write("b.py", "import sys\nprint(2, 'DR' if sys.argv[1:] == ['77'] else 'RD')")
        run_with = ("--run-with", f"py={sys.executable} {{source}} {{memory}}")
        self.assertEqual(self.statuses("--external", "b=b.py", *run_with, "--memory", 77), {"b": "ok"})

    def test_a_script_that_can_run_as_it_is_stays_a_command(self):
        self.write("a.py", "#!/bin/sh\necho 2 DR\n").chmod(0o755)
        self.assertEqual(self.statuses("--external", "a=./a.py"), {"a": "ok"})

    def test_what_is_no_fault_of_a_solution_stops_the_run_and_names_the_cause(self):
        self.write("a.c", RIGHT_IN_C)
        self.write("empty/notes.txt", "")
        for arguments, cause in [
            (("--external", "a=missing.cpp"), "missing.cpp: cannot be read"),
            (("--external", "a=a.c", "--compile", "c=no-such-cc {source}"), "a.c: cannot be compiled: there is no program no-such-cc"),
            (("--external", "a=a.c", "--compile", "c=true; no-such-cc"), "no-such-cc: not found"),
            (("--external", "a=a.c", "--run-with", "c=no-such-tool {program} {memory}"), "there is no program no-such-tool"),
            (("--external", "a=a.c", "--compile", "cobol=cobc"), "the languages are cpp, c, python"),
            (("--solutions", "empty"), "holds no source file"),
            (("--solutions", "case.txt"), "cannot be read as a folder"),
        ]:
            result = self.gridbench("run", self.write("case.txt", OPEN), "--problem", "route", *arguments, expect=2)
            self.assertIn(cause, result.stderr)

    def test_stress_and_hunt_take_source_files(self):
        self.write("class/a.c", RIGHT_IN_C)
        self.assertIn("a.c", self.gridbench("stress", "route", "--solutions", "class", "--out", "found", expect=1).stdout)
        result = self.gridbench("hunt", "route", "--size", 5, "--maximize", "time", "--external", "a=class/a.c", "-o", "hard.txt", expect=1)
        self.assertIn("wrong", result.stderr)

    def test_rows_of_a_changed_program_are_not_mixed(self):
        suite = self.suite(sizes=[2], count=2, extra="densities = 0")
        self.write("answer.py", "TEXT = '2 DR'\n")
        self.write("a.py", "import answer\nprint(answer.TEXT)\n")
        self.write("a.c", RIGHT_IN_C)
        self.write("bin/a.out", "#!/bin/sh\necho 2 DR\n").chmod(0o755)
        for number, (command, changed) in enumerate(
            [("a.c", "a.c"), ("bin/a.out", "bin/a.out"), ("cd bin && echo >> log && ./a.out", "bin/a.out"), (f"{sys.executable} -SB a.py", "answer.py")]
        ):
            arguments = ("run", suite, "--external", f"mine={command}", "--repeat", 1, "--resume")
            first = (*arguments, "--shard", "0/2", "--out", f"first{number}")
            self.gridbench(*first)
            self.gridbench(*first)
            self.write(changed, (self.folder / changed).read_text() + "\n")
            self.assertIn("the program of mine differs", self.gridbench(*first, expect=2).stderr)
            self.gridbench(*arguments, "--shard", "1/2", "--out", f"second{number}")
            merge = self.gridbench("merge", f"first{number}", f"second{number}", "--out", f"all{number}", expect=2)
            self.assertIn("the program of mine differs", merge.stderr)


@unittest.skipIf(SANITIZED, "the time goes to the compilers, which the sanitizers do not see")
class Languages(SourceTest):
    """One program a language. The first digit of its case says what it does.

    2: answers after a recursion that needs more than the usual 8 MiB of stack.  3: takes ever more memory, on a thread
    of its own where the language has them.  4: asks for more at once than any machine has.  5: fails.
    """

    def check(self, name, source, broken, failure):
        self.write(f"class/{name}", source)
        self.write(f"class/broken-{name}", broken)
        cases = "".join(f"{rows} 1\n" + "0\n" * rows for rows in (2, 3, 4, 5))
        arguments = ("--problem", "route", "--solutions", "class", "--repeat", 1, "--memory", 200, "--timeout", 100)
        rows = sorted(self.run_rows(self.write("cases.txt", cases), *arguments, expect=1), key=lambda row: row["rows"])
        own = [row for row in rows if row["solver"] == name]
        self.assertEqual([row["status"] for row in own], ["ok", "memory", "memory", "crash"], [row["reason"] for row in own])
        self.assertIn(failure, own[-1]["reason"])
        (reason,) = {row["reason"] for row in rows if row["solver"] != name}
        self.assertRegex(reason, "^it does not compile: .*(oops|SyntaxError)")

    def test_c(self):
        source = """#include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <math.h>
            int deep(int n) { volatile char frame[100]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 1; }
            char *volatile kept;
            int main(void) {
              int n = getchar() - '0';
              if (n == 2) return printf("%d D", deep(300000) * (int)cbrt(n)) < 0;
              while (n == 3) kept = malloc(1 << 20), memset(kept, 1, 1 << 20);
              if (n == 4 && !(kept = malloc(1ul << 60))) perror("malloc");
              return 7;
            }"""
        self.check("a.c", source, "oops x;", "code 7")

    def test_cpp(self):
        source = """#include <cstdio>
            #include <cstring>
            #include <pthread.h>
            int deep(int n) { volatile char frame[100]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 1; }
            char* volatile kept;
            void* work(void*) {
              int n = getchar() - '0';
              if (n == 2) printf("%d D", deep(300000));
              while (n == 3) kept = new char[1 << 20], memset(kept, 1, 1 << 20);
              if (n == 4) kept = new char[1ul << 60];
              if (n == 5) throw 1;
              return nullptr;
            }
            int main() { pthread_t thread; pthread_create(&thread, nullptr, work, nullptr); pthread_join(thread, nullptr); }"""
        self.check("a.cpp", source, "oops x;", "signal 6")

    def test_python(self):
        source = """import sys, threading
sys.setrecursionlimit(10**6)
def deep(n): return max(map(deep, [n - 1])) if n else 1
def work(n, kept=[]):
    if n == 2: print(deep(40000), "D")
    while n == 3: kept.append(b"x" * 2**20)
    if n == 4: b"x" * 2**60
    if n == 5: kept[9]
threading.Thread(target=work, args=[int(input()[0])]).start()
"""
        self.check("a.py", source, "def oops(:\n", "IndexError")

    @needs("javac")
    def test_java(self):
        source = """\ufeffpackage week1; // public class Decoy {
            class Deep { static String brace = "}"; static int of(int n) { return n > 0 ? Math.min(of(n - 1), n) : 1; } }
            public final class Maze {
              public static void main(String[] words) throws Exception {
                int n = System.in.read() - '0';
                if (n == 2) System.out.println(Deep.of(400000) + " D");
                java.util.List<long[]> kept = new java.util.ArrayList<>();
                new Thread(() -> {
                  while (n == 3) kept.add(new long[1 << 17]);
                  if (n == 4) kept.add(new long[1 << 30]);
                  if (n == 5) kept.get(9);
                }).start();
              }
            }"""
        self.check("ann smith.java", source, "class Main { int oops, oops; }", "thread")

    @needs("rustc")
    def test_rust(self):
        source = """use std::io::Read;
            fn deep(n: u32) -> u8 { let frame = [0u8; 100]; if n == 0 { 1 } else { deep(n - 1) + unsafe { std::ptr::read_volatile(&frame) }[0] } }
            fn main() {
              let n = std::io::stdin().bytes().next().unwrap().unwrap() - b'0';
              if n == 2 { return println!("{} D", deep(200000)); }
              std::thread::spawn(move || {
                let mut kept = Vec::new();
                while n < 5 { kept.push(vec![1u8; 1 << if n == 3 { 20 } else { 60 }]); eprint!("{:p}", kept.last().unwrap().as_ptr()); }
              }).join().unwrap();
              panic!();
            }"""
        self.check("a.b.rs", source, "fn main() { oops(); }", "panicked")

    @needs("go")
    def test_go(self):
        source = """package main
            import "fmt"
            var kept [][]byte
            func deep(n int) int { if n == 0 { return 1 }; return deep(n-1) * 1 }
            func work(n int, done chan bool) {
              if n == 2 { fmt.Println(deep(1000000), "D") }
              for n == 3 { kept = append(kept, make([]byte, 1<<20)); for i := 0; i < 1<<20; i += 1024 { kept[len(kept)-1][i] = 1 } }
              if n == 4 { kept = append(kept, make([]byte, 1<<47)) }
              if n == 5 { panic("five") }
              done <- true
            }
            func main() { var n int; fmt.Scan(&n); done := make(chan bool); go work(n, done); <-done }"""
        self.check("a.go", source, "package main\nfunc main() { oops() }", "panic: five")

    @needs("node")
    def test_javascript(self):
        source = """const n = require("fs").readFileSync(0)[0] - 48, kept = [];
            const deep = (n) => (n ? deep(n - 1) * 1 : 1);
            if (n == 2) console.log(deep(300000), "D");
            while (n == 3) kept.push(new Array(1 << 17).fill(0.5));
            if (n == 4) new ArrayBuffer(2 ** 50);
            if (n == 5) kept.missing();"""
        self.check("a.js", source, "function (", "TypeError")
