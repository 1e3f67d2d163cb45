"""Results folders with chosen times, so that tests know what the reports must say."""

import csv
import json
import os
import unittest
from pathlib import Path

COLUMNS = (
    "problem dataset instance family rows cols density seed params solver repeat jobs status checked length "
    "answer_hash wall_ns lower_bound excess yardstick_ns waited_ns reason cost suboptimality expanded "
    "map bucket start_row start_col goal_row goal_col index_ns index_bytes count_pushes"
).split()
DEFAULTS = {
    "problem": "route",
    "dataset": "suite.toml",
    "family": "random",
    "rows": 10,
    "cols": 10,
    "density": 0.3,
    "jobs": 1,
}
HOST = {"name": "here", "cpu": "Model A", "cpus": 2, "system": "Linux", "vector_target": "AVX2"}
HOSTILE_NAMES = [
    'a,"b"',
    "two\nlines",
    "</script><img src=x onerror=\"document.title='broken'\">",
    "迷宫求解器",
    "=1+1",
    "{{name}} | [x](y) \x1b[31m",
]


def rows_of(instance, results, **columns):
    """One instance's rows. `results` gives each solver a time, a list of times, a status, or a row's columns."""
    rows = []
    for solver, result in results.items():
        for repeat, one in enumerate(result if isinstance(result, list) else [result]):
            if isinstance(one, str):
                own = {"status": one}
            else:
                own = {"status": "ok", "checked": "proof", "length": 18, "answer_hash": "00000000000000ab"}
                own |= one if isinstance(one, dict) else {"wall_ns": round(one)}
            rows.append(DEFAULTS | columns | {"instance": instance, "solver": solver, "repeat": repeat} | own)
    return rows


def scenario(dataset="town.scen"):
    """Three `octile` queries in each of 12 buckets. The work of `astar` and the loss of `weighted` grow with them."""
    return [
        rows_of(
            f"{dataset.encode().hex()}-{3 * bucket + index + 1}",
            {
                "astar": {"wall_ns": 10_000 * (bucket + 1), "expanded": 100 * (bucket + 1), "count_pushes": 7},
                "indexed": {"wall_ns": 1000, "index_ns": 6_400_000, "index_bytes": 2**21},
                "weighted": {"wall_ns": 2000, "cost": 20, "suboptimality": 1 + bucket / 100},
            },
            problem="octile",
            dataset=dataset,
            family="",
            density=None,
            map="town.map",
            bucket=bucket,
        )
        for bucket in range(12)
        for index in range(3)
    ]


def width_study():
    """Instances, and what their manifest needs. `beam` beats `greedy` at each width, in time and in its answers."""
    results = {"bfs": {"wall_ns": 102_400, "expanded": 5000}}
    varied = []
    for series, factor in [("beam:width={w}", 1), ("greedy:width={w}:deep=1", 2)]:
        for width in (4, 16, 256):
            label = series.replace("{w}", str(width))
            figures = {"wall_ns": 100 * width * factor, "suboptimality": 1 + factor / width, "expanded": 5 * width}
            results[label] = figures | {"count_pushes": width, "checked": "replay"}
            varied.append({"solver": label, "series": series, "name": "w", "value": str(width)})
    instances = [rows_of(f"{family}-{index}", results, family=family) for family in ("caves", "rooms") for index in range(3)]
    return instances, {"varied": varied, "inexact": list(results)[1:]}


def write_results(folder, instances, inexact=(), **manifest):
    """Writes `instances`, each from rows_of(). The keywords replace the manifest's."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    solvers = {}
    count = 0
    with open(folder / "runs.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for count, rows in enumerate(instances, 1):
            writer.writerows([row.get(column) for column in COLUMNS] for row in rows)
            solvers.update(dict.fromkeys((row["problem"], row["solver"]) for row in rows))
    usual = {
        "format_version": 1,
        "command": "gridbench run suite.toml",
        "started": "2026-01-02T03:04:05Z",
        "finished": True,
        "instances": count,
        "build": {"version": "1.0.0", "type": "Release", "compiler": "GNU 12"},
        "hosts": [HOST],
        "settings": {"repeat": 1, "timeout_seconds": 1, "memory_mib": 64},
        "solvers": [{"problem": problem, "label": label, "exact": label not in inexact} for problem, label in solvers],
    }
    (folder / "manifest.json").write_text(json.dumps(usual | manifest), encoding="utf-8")
    return folder


def needs(package, is_installed):
    """Skips a test where a Debian package is missing, except in CI, where it fails."""
    if is_installed:
        return
    if os.environ.get("CI") == "true":
        raise AssertionError(f"CI must install {package}")
    raise unittest.SkipTest(f"needs {package}")
