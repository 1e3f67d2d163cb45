"""Nothing lost: interruptions, `--resume`, shards and `merge`."""

import json
import random
import resource
import shutil
import signal

from support import PLANTED, SANITIZED, CommandTest, lasting_part, read_csv, wait_until

SLOW = ("--solvers", "bfs,misbehave:how=dawdle", "--repeat", 1)


class Resume(CommandTest):
    def test_after_a_signal_the_folder_is_usable_and_resume_does_only_the_rest(self):
        suite = self.suite(sizes=[17], count=60)
        whole = self.run_rows(suite, *SLOW, out="whole", program=PLANTED)
        for number, code in [(signal.SIGINT, 3), (signal.SIGTERM, 3), (signal.SIGKILL, -9)]:
            out = number.name
            process = self.start("run", suite, *SLOW, "--jobs", 1, "--out", out, program=PLANTED)
            wait_until(lambda: self.rows_so_far(out) >= 4, "some rows are there")
            process.send_signal(number)
            self.assertEqual(process.wait(60), code)
            self.assertFalse(self.manifest(out)["finished"])
            self.assertEqual((self.folder / out / "summary.csv").exists(), code == 3)
            before = (self.folder / out / "runs.csv").read_bytes()
            self.assertEqual(lasting_part(self.run_rows(suite, *SLOW, "--resume", out=out, program=PLANTED)), lasting_part(whole))
            self.assertTrue((self.folder / out / "runs.csv").read_bytes().startswith(before))
            self.assertTrue(self.manifest(out)["finished"])

    def test_the_file_may_be_cut_at_any_byte(self):
        arguments = (self.write('a,"b"\nc.txt', "1 2\n00\n1 3\n000\n1 4\n0100\n"), "--problem", "route", "--solvers", "bfs,bitset", "--repeat", 2, "--resume")
        whole = self.run_rows(*arguments)
        file = self.folder / "out/runs.csv"
        text = file.read_bytes()
        row_ends = [at + 2 for at in range(len(text)) if text[at : at + 2] == b"\r\n"]
        cuts = {0, 5} | {end - back for end in row_ends[:6] + row_ends[-1:] for back in (0, 1, 2, 3)} | set(random.Random(1).sample(range(len(text)), 10))
        for cut in sorted(cuts)[:: 4 if SANITIZED else 1]:
            with self.subTest(cut=cut):
                file.write_bytes(text[:cut])
                self.assertEqual(lasting_part(self.run_rows(*arguments)), lasting_part(whole))
                kept = max((end for end in row_ends[::4] if end <= cut), default=0)
                self.assertEqual(file.read_bytes()[:kept], text[:kept])

    def test_it_refuses_a_changed_run_and_names_the_difference(self):
        self.run_rows(self.suite(), "--solvers", "bfs")
        before = (self.folder / "out/runs.csv").read_bytes()
        for arguments, options, difference in [
            ((self.suite("other.toml", count=7), "--solvers", "bfs"), {}, "input 1 differs"),
            (("suite.toml", "--solvers", "bfs,astar"), {}, "the solvers differ"),
            (("suite.toml", "--solvers", "bfs", "--repeat", 2), {}, "repeat differs: 3 against 2"),
            (("suite.toml", "--solvers", "bfs", "--timeout", 5), {}, "timeout_seconds differs"),
            (("suite.toml", "--solvers", "bfs", "--shard", "0/2"), {}, "the shard differs"),
            (("suite.toml", "--solvers", "bfs"), {"program": PLANTED}, "the build differs"),
        ]:
            self.assertIn(difference, self.gridbench("run", *arguments, "--resume", "--out", "out", expect=2, **options).stderr)
        self.assertEqual((self.folder / "out/runs.csv").read_bytes(), before)

    def test_it_refuses_a_suite_whose_tables_have_traded_solvers(self):
        table = '[[instances]]\nproblem = "route"\nfamilies = "random"\nsizes = 9\nsolvers = "{}"\n'
        self.run_rows(self.suite(extra='solvers = ["bfs", "astar"]\n' + table.format("bfs")))
        self.run_rows(self.suite(extra='solvers = ["bfs", "astar"]\n' + table.format("astar")), "--resume", expect=2)
        self.assertIn("the solvers of one of a suite's tables differ", self.last_run.stderr)

    def test_a_refusal_leaves_the_folder_as_it_was(self):
        self.run_rows(self.suite())
        self.write("out/runs.csv", (self.folder / "out/runs.csv").read_bytes().replace(b",", b";"))
        before = self.manifest()
        self.gridbench("run", "suite.toml", "--resume", "--out", "out", expect=2)
        self.assertEqual(self.manifest(), before)

    def test_no_example_keeps_a_folder_from_being_resumed_or_merged(self):
        self.write("commas.txt", "300000\n" + "," * 300000 + "\n")
        arguments = (self.write("m.txt", "1 2\n00\n"), "--problem", "route", "--external", "mine=cat commas.txt", "--resume")
        self.run_rows(*arguments, expect=1)
        self.write("out/slowest/broken.json", "{")
        self.run_rows(*arguments, expect=1)
        self.assertEqual(self.last_run.stderr.count("left out"), 1)
        self.assertIn("broken.json", self.gridbench("merge", "out", "--out", "all", expect=1).stderr)
        self.assertEqual(len(list(self.folder.glob("all/failures/*.json"))), 1)

    def test_with_no_folder_named_it_takes_the_one_of_the_same_run(self):
        for solver in ("bfs", "astar"):
            self.run_rows(self.suite(), "--solvers", solver, out=f"results/{solver}")
            self.write(f"results/{solver}/manifest.json", json.dumps({**self.manifest(f"results/{solver}"), "finished": False}))
        self.write("results/other/manifest.json", "[]")
        for _ in range(2):
            self.assertIn("6 are done, into results/astar", self.gridbench("run", "suite.toml", "--solvers", "astar", "--resume").stderr)
        self.assertIn("the solvers differ", self.gridbench("run", "suite.toml", "--solvers", "auto", "--resume", expect=2).stderr)

    def test_two_runs_cannot_share_a_folder_and_resume_finds_the_folder_by_itself(self):
        arguments = ("run", self.suite(sizes=[17], count=2), "--external", "mine=while [ ! -e go ]; do touch waiting; sleep 0.05; done; echo -1", "--timeout", 600)
        process = self.start(*arguments)
        wait_until((self.folder / "waiting").exists, "the first run works")
        self.assertIn("another run is using this folder", self.gridbench(*arguments, "--resume", expect=2).stderr)
        process.terminate()
        process.wait()
        self.write("go", "")
        self.gridbench(*arguments, "--resume", expect=1)
        (folder,) = self.folder.glob("results/*")
        self.assertEqual(len(read_csv(folder / "runs.csv")), 2)

    def test_a_full_disk_exits_3_and_can_be_resumed(self):
        arguments = ("run", self.suite(count=300), "--solvers", "bfs", "--jobs", 2, "--resume", "--out", "out")
        result = self.gridbench(*arguments, expect=3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)))
        self.assertIn("runs.csv: cannot be written", result.stderr)
        self.gridbench(*arguments)
        rows = read_csv(self.folder / "out/runs.csv")
        self.assertEqual((len(rows), len({(row["instance"], row["repeat"]) for row in rows})), (900, 900))

    def test_a_solver_that_brings_the_process_down_is_named_and_then_recorded(self):
        for how in ("segfault", "abort", "exit", "overflow"):
            with self.subTest(how):
                solver = f"misbehave:how={how}"
                arguments = (self.suite(sizes=[5, 17, 18], count=1), "--solvers", f"bfs,{solver}", "--repeat", 1, "--jobs", 2, "--resume")
                self.run_rows(*arguments, out=how, program=PLANTED, expect=1)
                message = self.last_run.stderr
                rows = self.run_rows(*arguments, out=how, program=PLANTED, expect=1)
                (crash,) = [row for row in rows if row["status"] != "ok"]
                self.assertEqual((len(rows), crash["status"], crash["solver"], crash["rows"]), (6, "crash", solver, "17"))
                self.assertRegex(message, f"{solver} brought the process down .* {crash['instance']}\n")
                self.assertEqual(len(list(self.folder.glob(f"{how}/failures/*.in"))), 1)

    def test_a_crash_on_a_warm_up_grid_is_not_held_against_an_instance(self):
        arguments = (self.suite(sizes=[20], count=2), "--solvers", "misbehave:how=abort:rows=16", "--resume")
        self.run_rows(*arguments, program=PLANTED, expect=1)
        self.assertIn("on a warm-up grid", self.last_run.stderr)
        self.assertEqual([row["status"] for row in self.run_rows(*arguments, program=PLANTED)], ["ok"] * 6)


class Merge(CommandTest):
    def setUp(self):
        super().setUp()
        self.arguments = (self.suite(problem=["route", "escape"], sizes=[5, 6], count=4), self.write("m.txt", "# gridbench format=1 problem=route\n" + "1 1\n0\n" * 3), "--solvers", "auto,bfs")

    def shard(self, name, *more, out=None):
        return self.run_rows(*self.arguments, "--shard", name, *more, out=out or name.replace("/", "of"))

    def test_the_shards_together_are_the_single_run(self):
        shards = [self.shard(f"{index}/3") for index in range(3)]
        self.assertEqual([len({row["instance"] for row in rows}) for rows in shards], [7, 6, 6])
        self.gridbench("merge", "2of3", "0of3", "1of3", "--out", "all")
        merged = read_csv(self.folder / "all/runs.csv")
        self.assertEqual(merged, shards[0] + shards[1] + shards[2])
        self.assertEqual(lasting_part(merged), lasting_part(self.run_rows(*self.arguments)))
        self.assertEqual((self.manifest("all")["instances"], self.manifest("all")["shard_count"]), (19, 1))
        self.assertIn("holds earlier results", self.gridbench("merge", "2of3", "0of3", "1of3", "--out", "0of3", expect=2).stderr)

    def test_a_shard_may_be_empty(self):
        self.assertEqual(self.shard("25/30"), [])
        self.assertTrue(self.manifest("25of30")["finished"])

    def test_rows_keep_their_host_and_mixed_cpus_get_a_warning(self):
        host = self.shard("0/2")[0]["host"]
        self.shard("1/2")
        manifest = self.manifest("1of2")
        manifest["hosts"][0].update(name="far", cpu="Another CPU")
        self.write("1of2/manifest.json", json.dumps(manifest))
        self.write("1of2/runs.csv", (self.folder / "1of2/runs.csv").read_bytes().replace(f",{host},".encode(), b",far,"))
        self.assertIn("Another CPU", " ".join(self.gridbench("merge", "0of2", "1of2", "--out", "all").stdout.split()))
        self.assertEqual({row["host"] for row in read_csv(self.folder / "all/runs.csv")}, {host, "far"})

    def test_it_refuses_a_bad_set_of_shards_and_says_which(self):
        self.shard("0/2")
        self.shard("1/2")
        self.shard("1/3")
        self.shard("1/2", "--repeat", 1, out="other")
        for name in ("torn", "unfinished"):
            shutil.copytree(self.folder / "1of2", self.folder / name)
        self.write("torn/runs.csv", (self.folder / "1of2/runs.csv").read_bytes()[:-9])
        self.write("unfinished/manifest.json", json.dumps({**self.manifest("1of2"), "finished": False}))
        for shards, message in [
            (["0of2"], "shard 1/2 is missing"),
            (["1of3"], "shards 0,2 of 3 are missing"),
            (["0of2", "1of2", "1of2"], "shard 1/2 (1of2) is given twice"),
            (["0of2", "1of3"], "the number of shards differs"),
            (["0of2", "other"], "repeat differs"),
            (["0of2", "unfinished"], "shard 1/2 (unfinished) is unfinished"),
            (["0of2", "torn"], "shard 1/2 (torn) is unfinished or damaged"),
            (["0of2", "nowhere"], "nowhere: this is not a results folder"),
        ]:
            self.assertIn(message, self.gridbench("merge", *shards, "--out", "all", expect=2).stderr)
            self.assertFalse((self.folder / "all/runs.csv").exists())

    def test_findings_and_their_files_are_merged(self):
        for index in range(2):
            self.run_rows(self.suite(), "--external", "mine=echo what", "--shard", f"{index}/2", out=str(index), expect=1)
        self.gridbench("merge", "0", "1", "--out", "all", expect=1)
        self.assertEqual([path.read_text() for path in self.folder.glob("all/failures/*.actual")], ["what\n"] * 6)
