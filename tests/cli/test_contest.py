"""Programs are judged as a contest judges them."""

import resource

from support import PYTHON, SPIN, CommandTest

OPEN = "2 2\n00\n00\n"


class Contest(CommandTest):
    def outcome(self, command, *arguments, **options):
        self.runs = getattr(self, "runs", 0) + 1
        arguments = (self.write("case.txt", OPEN), "--problem", "route", "--external", f"mine={command}", "--repeat", 1, *arguments)
        (row,) = self.run_rows(*arguments, "--jobs", 1, out=f"out{self.runs}", **options)
        return row

    def test_the_stack_may_grow_to_the_memory_limit(self):
        self.assertEqual(self.outcome("ulimit -s > stack.txt; echo 2 DR", "--memory", 300)["status"], "ok")
        self.assertEqual((self.folder / "stack.txt").read_text(), f"{300 * 1024}\n")
        self.write("endless.c", "int main(int n, char **words) { volatile char frame[100] = {0}; return main(n, words) + frame[0]; }")
        self.assertEqual(self.outcome("endless.c", "--memory", 64)["status"], "memory")

    def test_threads_start_under_a_limit_larger_than_the_machine(self):
        threaded = f"{PYTHON} -c 'import threading; threading.Thread(target=print, args=[2, \"DR\"]).start()'"
        self.assertEqual(self.outcome(threaded, "--memory", 1 << 30)["status"], "ok")

    def test_cpu_time_is_limited_apart_from_wall_time(self):
        self.assertEqual(self.outcome("sleep 0.5; echo 2 DR", "--cpu-timeout", 0.2)["status"], "ok")
        brief_children = "while :; do head -c 1000000 /dev/zero | cksum > /dev/null; done"
        for command in (SPIN, f"({SPIN}) & sleep 600", brief_children):
            row = self.outcome(command, "--cpu-timeout", 0.1, "--timeout", 200)
            self.assertEqual((row["status"], row["reason"]), ("timeout", "no answer within 0.1 s of CPU time"))
            self.assertGreater(int(row["cpu_ns"]), 0.1e9)
        self.assertEqual(self.outcome("echo 2 DR", "--cpu-timeout", 1e-6)["status"], "timeout")

    def test_the_wall_limit_leaves_room_for_the_cpu_limit_unless_it_is_given(self):
        for number, (arguments, wall) in enumerate([((), 60), (("--timeout", 5), 5)], 1):
            self.outcome("echo 2 DR", *arguments, "--cpu-timeout", 20)
            settings = self.manifest(f"out{number}")["settings"]
            self.assertEqual((settings["timeout_seconds"], settings["cpu_timeout_seconds"]), (wall, 20))

    def test_waiting_for_a_cpu_is_recorded_and_is_no_part_of_the_timeout(self):
        on_one_cpu = self.on_a_crowded_cpu()
        for command in (SPIN, "sleep 600"):
            self.assertEqual(self.outcome(command, "--timeout", 0.1, **on_one_cpu)["status"], "timeout")
        busy = f"{PYTHON} -c 'import time\nwhile time.process_time() < 0.3: pass'; echo 2 DR"
        row = self.outcome(busy, "--timeout", 0.7, **on_one_cpu)
        self.assertEqual(row["status"], "ok")
        staying = f"{PYTHON} -uc 'import time\n[input() for _ in range(3)]; print(\"ready\"); input()\nwhile time.process_time() < 0.3: pass\nprint(2, \"DR\"); input()'"
        rows = self.run_rows("case.txt", "--problem", "route", f"--persistent=mine={staying}", "--repeat", 1, "--timeout", 0.7, **on_one_cpu)
        self.assertEqual([each["status"] for each in rows], ["ok"])
        self.assertTrue(int(row["cpu_ns"]) < int(row["waited_ns"]) <= int(row["wall_ns"]) - int(row["cpu_ns"]), row)

    def test_words_about_memory_do_not_spoil_a_right_answer(self):
        self.assertEqual(self.outcome("echo caught MemoryError >&2; echo 2 DR")["status"], "ok")
        self.assertEqual(self.outcome("echo out of memory >&2; seq 100000 >&2; exit 2")["status"], "memory")

    def test_run_and_check_read_any_platform_s_text_alike(self):
        texts = ["2\r\nDR\r\n", "2\rDR\r", "2\r\r\nDR\r\r\n", "\ufeff2\nDR", "2\r\nDR\r\n\x1a", "2\nDR\x1a"]
        right = [text.encode() for text in texts]
        right += ["\ufeff2\r\nDR\r\n".encode(f"utf-16-{order}") for order in ("le", "be")]
        wrong = [b"2\nD\x1aR", b"2\nDR\x1amore", "\ufeff2\nRD".encode("utf-16-le"), b"\xff\xfe2\x00\n\x00D\x00R\x00\x00\xd8"]
        for output in right + wrong:
            code = int(output in wrong)
            self.write("answer.txt", output)
            row = self.outcome("cat answer.txt", expect=code)
            self.assertIn(row["reason"], self.gridbench("check", "route", "case.txt", "answer.txt", expect=code).stdout)
        self.write("answer.txt", "2\nDR\n".encode("utf-16-le"))
        self.assertIn("UTF-16 without a byte order mark", self.outcome("cat answer.txt", expect=1)["reason"])
        self.write("twice.txt", OPEN * 2)
        for output in (right[0], right[4], right[-1], b"\xef\xbb\xbf2\nDR\n"):
            self.gridbench("check", "route", "twice.txt", "-", stdin=output * 2)

    def test_a_core_dump_is_not_even_piped_to_a_handler(self):
        if resource.getrlimit(resource.RLIMIT_CORE)[1] == 0:
            self.skipTest("the hard limit is 0")
        self.outcome("cat /proc/self/limits /proc/self/coredump_filter > limits.txt; echo 2 DR")
        self.assertRegex((self.folder / "limits.txt").read_text(), r"(?s)Max core file size +1 +1 .*\n00000000\n")

    def test_a_script_that_lacks_a_tool_on_some_cases_can_be_resumed(self):
        self.write("cases.txt", OPEN + "1 1\n0\n")
        arguments = ("cases.txt", "--problem", "route", "--repeat", 1, "--jobs", 1, "--resume")
        arguments += ("--external", "mine=read rows cols; if [ $rows = 2 ]; then echo 2 DR; else no-such-tool; fi")
        self.run_rows(*arguments, expect=1)
        runs = self.folder / "out" / "runs.csv"
        runs.write_text("".join(runs.read_text().splitlines(keepends=True)[:2]))
        self.assertEqual([row["status"] for row in self.run_rows(*arguments, expect=1)], ["ok", "crash"])
