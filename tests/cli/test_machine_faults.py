"""What the machine does to a right program is no verdict on it."""

import os
import resource
import shlex
import signal
import subprocess
from pathlib import Path

from support import GRIDBENCH, PLANTED, PYTHON, ROOT, ROUTE_IN_CPP, SANITIZED, CommandTest, read_csv, wait_until

RIGHT_IN_C = '#include <stdio.h>\nint main(void) { puts("2 DR"); }\n'


def limited(kind, value):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (value, value))}


def children_of(parent):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(path.read_text().rpartition(")")[2].split()[1]) == parent:
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found


class MachineFaults(CommandTest):
    def setUp(self):
        super().setUp()
        self.case = (self.write("case.txt", "2 2\n00\n00\n"), "--problem", "route", "--repeat", 1)
        (self.folder / "tmp").mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.folder / "tmp"), "XDG_CACHE_HOME": str(self.folder / "cache")}

    def statuses(self, out="out"):
        return [row["status"] for row in read_csv(self.folder / out / "runs.csv")]

    def assert_measured_later(self, arguments, message, out="out", program=GRIDBENCH, **fault):
        result = self.gridbench("run", *arguments, "--out", out, program=program, expect=3, **{"env": self.environment, **fault})
        self.assertIn(message, result.stderr)
        self.assertEqual(self.rows_so_far(out), 0)
        self.write("go", "")
        self.gridbench("run", *arguments, "--out", out, "--resume", program=program, env=self.environment)
        self.assertEqual(set(self.statuses(out)), {"ok"})
        (self.folder / "go").unlink()

    def test_a_compiler_that_the_machine_fails(self):
        self.write("a.c", RIGHT_IN_C)
        for name, fault, message in [
            ("full", "gcc -S -o /dev/full {source}", "No space left on device"),
            ("killed", "kill -KILL $$", "fault of the machine: it was ended by signal 9"),
            ("its-child-killed", "gcc -wrapper 'sh,-c,kill -KILL $$' -o {program} {source}", "Killed"),
            ("no-memory", "ulimit -v 12000; gcc -o {program} {source}", "fault of the machine"),
        ]:
            with self.subTest(name):
                command = f"c=if [ -e go ]; then gcc -o {{program}} {{source}}; else {fault}; fi"
                self.assert_measured_later((*self.case, "--external", "a=a.c", "--compile", command), message, out=name)
                self.assertEqual(os.listdir(self.folder / "tmp"), [])

    def test_a_full_temporary_folder_or_cache(self):
        if subprocess.run(["sh", "-c", "unshare -Urm mount -t tmpfs none tmp"], cwd=self.folder, capture_output=True).returncode != 0:
            self.skipTest("no small file system can be mounted")
        self.write("a.c", RIGHT_IN_C)
        (self.folder / "cache").mkdir()
        for full in ("tmp", "cache"):
            with self.subTest(full):
                script = f'mount -t tmpfs -o size=4k none {full} && exec "$@"'
                arguments = ("-Urm", "sh", "-c", script, "sh", GRIDBENCH, "run", *self.case, "--external", "a=a.c", "--out", full + "-out")
                result = self.gridbench(*arguments, program="unshare", env=self.environment, expect=3)
                self.assertIn("No space left on device", result.stderr)
                self.assertEqual(self.rows_so_far(full + "-out"), 0)

    def test_a_source_that_speaks_of_such_a_fault_is_still_its_own(self):
        self.write("a.c", "#error No space left on device\n")
        self.assertIn("does not compile", self.run_rows(*self.case, "--external", "a=a.c", expect=1)[0]["reason"])

    def test_what_a_program_brings_on_itself_is_a_crash_and_stops_no_run(self):
        greedy = f"{PYTHON} -c 'import threading; threading.stack_size(2**60); threading.Thread().start()'"
        ready = "read size; read row; read row; echo ready; read query"
        once = f"{ready}; [ -e ran ] || {{ : > ran; kill -KILL $$; }}; echo 2 DR; cat > /dev/null"
        programs = [f"--external=greedy={greedy}", f"--persistent=late={ready}; exit 143", "--persistent=early=kill -TERM $$"]
        rows = self.run_rows(*self.case, *programs, f"--persistent=once={once}", expect=1)
        self.assertEqual({row["solver"]: row["status"] for row in rows}, {"greedy": "crash", "late": "crash", "early": "crash", "once": "ok"})

    def test_a_thread_that_a_limit_leaves_no_room_for(self):
        if SANITIZED:
            self.skipTest("the sanitizers reserve more addresses than that")
        code = 'import threading; threading.stack_size(2**30); threading.Thread().start(); print(2, "DR")'
        arguments = (*self.case, f"--external=a={PYTHON} -c '{code}'", "--jobs", 1)
        self.assert_measured_later(arguments, "fault of the machine", **limited(resource.RLIMIT_AS, 2**29))

    def test_a_limit_on_cpu_time(self):
        program = f"--external=a=while [ ! -e go ]; do :; done; {ROUTE_IN_CPP}"
        self.assert_measured_later((*self.case, program, "--timeout", 60), "ulimit -t", **limited(resource.RLIMIT_CPU, 1))
        arguments = (self.suite(sizes=[17], count=1), "--solvers", "misbehave:how=spin", "--timeout", 60, "--out", "worker")
        result = self.gridbench("run", *arguments, program=PLANTED, expect=3, **limited(resource.RLIMIT_CPU, 1))
        self.assertIn("ulimit -t", result.stderr)
        self.assertEqual(self.rows_so_far("worker"), 0)

    def test_a_limit_on_memory_below_the_runs_own(self):
        if SANITIZED:
            self.skipTest("the sanitizers reserve more addresses than that")
        program = f"--external=a={PYTHON} -c 'bytes(2**30); print(2, \"DR\")'"
        self.assert_measured_later((*self.case, program, "--jobs", 1), "ulimit -v", **limited(resource.RLIMIT_AS, 2**29))
        arguments = (self.suite(sizes=[17], count=1), "--solvers", "misbehave:how=hog", "--jobs", 1, "--out", "worker")
        self.assertIn("ulimit -v", self.gridbench("run", *arguments, program=PLANTED, expect=3, **limited(resource.RLIMIT_AS, 2**29)).stderr)

    def test_too_few_descriptors_give_no_verdict(self):
        if SANITIZED:
            self.skipTest("the sanitizers need descriptors of their own")
        codes = set()
        for most in (*range(8, 20, 2), 64):
            arguments = (*self.case, "--solvers", "bfs", "--external", f"a={ROUTE_IN_CPP}", "--jobs", 1, "--out", most)
            codes.add(self.gridbench("run", *arguments, expect=None, **limited(resource.RLIMIT_NOFILE, most)).returncode)
        self.assertEqual(codes, {0, 3})

    def start_waiting_solver(self, rows, out):
        """Returns the run, the workers' parent and the worker, once that waits on a grid with so many rows."""
        for name in ("go", "calls.txt"):
            (self.folder / name).unlink(missing_ok=True)
        self.arguments = (self.suite(sizes=[17], count=1), f"--solvers=misbehave:how=wait:rows={rows}", "--timeout", 60, "--jobs", 1, "--out", out)
        process = self.start("run", *self.arguments, program=PLANTED)
        wait_until((self.folder / "calls.txt").exists, "the solver waits")
        (parent,) = children_of(process.pid)
        (worker,) = children_of(parent)
        return process, parent, worker

    def test_a_worker_that_alone_is_stopped(self):
        process, parent, worker = self.start_waiting_solver(17, "out")
        os.kill(parent, signal.SIGSTOP)
        os.kill(worker, signal.SIGSTOP)
        self.write("go", "")
        self.assertEqual((process.wait(60), self.statuses()), (0, ["ok"] * 3))

    def test_a_worker_that_alone_is_killed(self):
        for out, rows, victim in [("solving", 17, 1), ("warming-up", 16, 1), ("parent", 17, 0)]:
            with self.subTest(out):
                process, *processes = self.start_waiting_solver(rows, out)
                os.kill(processes[victim], signal.SIGKILL)
                self.assertEqual((process.wait(60), self.rows_so_far(out)), (3, 0))
                self.write("go", "")
                self.gridbench("run", *self.arguments, "--resume", program=PLANTED)
                self.assertEqual(self.statuses(out), ["ok"] * 3)

    def test_a_killed_run_leaves_no_scratch_folder(self):
        entry = f"--gppc=a={PYTHON} -B {shlex.quote(str(ROOT / 'tests' / 'solutions' / 'on_grid.py'))} {shlex.quote(str(self.folder / 'log'))} index-hang"
        process = self.start("run", self.suite(problem="octile", count=1), entry, "--out", "out", env=self.environment, start_new_session=True)
        wait_until((self.folder / "log").exists, "the entry runs")
        self.assertEqual(len(os.listdir(self.folder / "tmp")), 1)
        os.killpg(process.pid, signal.SIGKILL)
        wait_until(lambda: not os.listdir(self.folder / "tmp"), "its folder is gone")
