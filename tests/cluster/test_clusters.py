"""A run on many machines gives the rows of a run on one. tests/cluster/run starts the Slurm that these tests need."""

import os
import re
import shlex
import subprocess
import time
import unittest
from pathlib import Path

from support import GRIDBENCH, PLANTED, ROOT, CommandTest, lasting_part, read_csv, wait_until

SUBMIT = ROOT / "scripts" / "cluster" / "submit-slurm"
OUT = "结果 100%a"

# Solves as gridbench does, but stalls a task that has some rows for as long as the file hold-TASK is there.
STALLING_SOLVER = f"""
task=$SLURM_ARRAY_TASK_ID
while [ -e "hold-$task" ] && [ "$(wc -l <"{OUT}/shards/$task/runs.csv")" -gt 1 ]; do
  touch "held-$task"
  sleep 0.2
done
[ "$1" = 'a "b" $c, *' ] && exec {shlex.quote(GRIDBENCH)} solve route --jobs 1
"""

# Each machine is a home folder, so the files really have to travel. As in a real login, the command gets an environment
# of its own, with SHELL: GNU parallel starts the job with that.
STAND_IN_FOR_SSH = """#!/bin/sh
[ "$1" = -- ] && shift
cd "$HOME/$1" && shift || exit 255
[ "$1" = -- ] && shift
exec env -i HOME="$PWD" PATH="$PATH" SHELL=/bin/sh /bin/sh -c "$*"
"""


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def job_field(job, name):
    return re.search(rf"\b{name}=(.*?) *(?: \w+=|$)", output_of("scontrol", "show", "job", job), re.MULTILINE)[1]


class ClusterTest(CommandTest):
    def assert_same_as_one_run(self, merged, *arguments, **options):
        rows = read_csv(self.folder / merged / "runs.csv")
        alone = self.run_rows(*arguments, out="alone", **options)
        self.assertGreater(len(rows), 0)
        # An external program's peak memory is measured, like its time.
        self.assertEqual(lasting_part(rows, {"peak_bytes"}), lasting_part(alone, {"peak_bytes"}))
        return rows


class Slurm(ClusterTest):
    def submit(self, *arguments, gridbench=GRIDBENCH, expect=0):
        return self.gridbench("--gridbench", gridbench, "--out", OUT, *arguments, program=SUBMIT, expect=expect)

    def exit_code_of(self, job):
        def has_ended():
            time.sleep(0.2)
            return job_field(job, "JobState") in ("COMPLETED", "FAILED")

        wait_until(has_ended, f"job {job} ends")
        return int(job_field(job, "ExitCode").split(":")[0])

    def shard_rows(self, task):
        return read_csv(self.folder / OUT / "shards" / str(task) / "runs.csv")

    def test_the_daemons_listen_on_loopback_only(self):
        folder = Path(os.environ["SLURM_CONF"]).parent
        sockets = output_of("ss", "--listening", "--tcp", "--udp", "--numeric", "--processes").splitlines()
        for daemon in ("slurmctld", "slurmd"):
            process = (folder / f"{daemon}.pid").read_text().strip()
            addresses = [line.split()[4] for line in sockets if f"pid={process}," in line]
            self.assertEqual([address[:4] for address in addresses], ["127."], addresses)

    def test_killed_and_requeued_tasks_resume_and_give_the_rows_of_one_run(self):
        self.suite("my suite.toml", count=240)
        self.write("solver.sh", STALLING_SOLVER)
        external = """mine=sh solver.sh 'a "b" $c, *'"""
        run = ["my suite.toml", "--solvers", "bfs,bitset", "--external", external, "--repeat", 1, "--timeout", 100]
        options = ["--shards", 8, "--cpus-per-task", 3, "--comment=it's a $test", "--merge-option=--time=7"]
        killed, requeued = (3, 7), 5
        holds = {task: self.write(f"hold-{task}", "") for task in (*killed, requeued)}

        array, merge = self.submit(*options, "--", *run).stdout.split()
        self.assertEqual({job_field(job, "Comment") for job in (f"{array}_3", merge)}, {"it's a $test"})
        self.assertEqual([job_field(job, "TimeLimit") for job in (f"{array}_3", merge)], ["UNLIMITED", "00:07:00"])
        wait_until(lambda: all((self.folder / f"held-{task}").exists() for task in holds), "the tasks are midway")
        earlier = {task: self.shard_rows(task) for task in holds}
        output_of("scancel", "--signal=KILL", "--full", f"{array}_3")
        output_of("scancel", f"{array}_7")
        output_of("scontrol", "requeue", f"{array}_{requeued}")
        wait_until(lambda: not output_of("squeue", "--noheader", "--states=running,completing"), "the tasks stop")
        for hold in holds.values():
            hold.unlink()

        self.assertEqual(self.exit_code_of(merge), 2)
        self.assertRegex((self.folder / OUT / "logs" / "merge.log").read_text(), r"3/8.* unfinished")
        self.assertIn("are done", (self.folder / OUT / "logs" / f"shard-{requeued}.log").read_text())
        self.assertIn("--shards 8, not 9", self.submit("--shards", 9, "--", *run, expect=2).stderr)

        _, merge = self.submit(*options, "--tasks", "3,7", "--", *run).stdout.split()
        self.assertEqual(self.exit_code_of(merge), 0)
        rows = self.assert_same_as_one_run(OUT, *run)
        self.assertEqual({row["status"] for row in rows}, {"ok"})
        self.assertEqual({row["jobs"] for row in rows}, {"3"})
        for task, kept in earlier.items():
            self.assertTrue(0 < len(kept) < len(rows) / 8)
            self.assertEqual(self.shard_rows(task)[: len(kept)], kept, "finished work was done again")
        self.assertIn("holds earlier results", self.submit(*options, "--", *run, expect=2).stderr)

    def test_shards_with_a_finding_are_merged(self):
        run = [self.suite(), "--solvers", "bfs", "--external", "lazy=echo -1"]
        array, merge = self.submit("--shards=2", "--", *run).stdout.split()
        self.assertEqual((self.exit_code_of(merge), self.exit_code_of(f"{array}_0")), (1, 1))
        rows = self.assert_same_as_one_run(OUT, *run, expect=1)
        self.assertEqual({(row["solver"], row["status"]) for row in rows}, {("bfs", "ok"), ("lazy", "wrong")})
        self.assertEqual({row["jobs"] for row in rows}, {"1"})
        self.assertEqual(len(list((self.folder / OUT / "failures").glob("*.in"))), 6)

    def test_the_merge_may_have_memory_of_its_own_and_may_run_twice(self):
        run = [self.suite(), "--solvers", "bfs"]
        _, merge = self.submit("--shards=2", "--mem-per-cpu=100M", "--merge-option=--mem=300M", "--", *run).stdout.split()
        self.assertEqual((job_field(merge, "MinMemoryNode"), self.exit_code_of(merge)), ("300M", 0))
        output_of("scontrol", "requeue", merge)
        log = self.folder / OUT / "logs" / "merge.log"
        wait_until(lambda: log.read_text().count("merged 2 shards") == 2, "the merge has run again")
        self.assertEqual(self.exit_code_of(merge), 0)
        self.assert_same_as_one_run(OUT, *run)

    @unittest.skipUnless(Path(PLANTED).exists(), "needs a build with the tests")
    def test_a_task_goes_on_after_a_solver_brings_the_process_down(self):
        run = [self.suite(count=4), "--solvers", "bfs,misbehave:how=segfault:rows=12", "--repeat", 1]
        _, merge = self.submit("--shards=2", "--", *run, gridbench=PLANTED).stdout.split()
        self.assertEqual(self.exit_code_of(merge), 1)
        self.assertEqual([row["status"] for row in read_csv(self.folder / OUT / "runs.csv")], ["ok", "crash"] * 4)

    def test_bad_usage_submits_nothing(self):
        for arguments, cause in [
            ("-- quick", "--shards needs"),
            ("--shards 4", "after --"),
            ("--shards 4 --tasks 1,2-4 -- quick", "the shards are 0 to 3"),
            ("--shards 4 --array=0-1 -- quick", "--tasks"),
            ("--shards 4 -- quick --jobs=2", "--cpus-per-task"),
            ("--shards 4 -- quick --out here", "leave out --out"),
            ("--shards 4 --partition=absent -- quick", "sbatch submitted no job"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.submit(*arguments.split(), expect=2).stderr)
                self.assertEqual(output_of("squeue", "--noheader"), "")


class GnuParallel(ClusterTest):
    def test_the_documented_recipe_gives_the_rows_of_one_run(self):
        page = (ROOT / "docs" / "studies.md").read_text()
        recipe = re.search(r"```sh\n(parallel .*?)```", page, re.DOTALL)[1]
        self.suite(count=40)
        login = self.write("bin/ssh", STAND_IN_FOR_SSH)
        login.chmod(0o755)
        (login.parent / "gridbench").symlink_to(GRIDBENCH)
        for machine in ("one", "two"):
            (self.folder / machine).mkdir()
        environment = {"PATH": f"{login.parent}:{os.environ['PATH']}", "HOME": str(self.folder)}

        self.gridbench("-ec", recipe, program="bash", env=environment)
        self.assert_same_as_one_run("merged", "suite.toml", "--solvers", "bfs,bitset")
        for machine in ("one", "two"):
            self.assertTrue(list((self.folder / machine).glob("**/runs.csv")), f"{machine} did no work")
