"""A persistent program or a GPPC entry for `octile`, with a fault to plant in the query whose goal is in column 3.

    on_grid.py LOG FAULT                   converses as a persistent program
    on_grid.py LOG FAULT -pre MAP          and
    on_grid.py LOG FAULT -check MAP SCEN   behave as the GPPC start kit does, buffered output included
"""

import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "persistent"))
import astar

log_file, fault, *kit_arguments = sys.argv[1:]


def log(event):
    with open(log_file, "a") as file:
        print(event, file=file)


def misbehave(kind):
    if kind == "hang":
        time.sleep(600)
    while kind == "spin":
        pass
    if kind == "die":
        os.abort()
    if kind == "quit":
        os._exit(0)
    if kind == "hoard":
        hoard = b"x" * 2**28
        time.sleep(600 + len(hoard))


def busy_ns(cpu_seconds):
    start, end = time.monotonic_ns(), time.process_time() + cpu_seconds
    while time.process_time() < end:
        pass
    return time.monotonic_ns() - start


def converse():
    log("start")
    graph = astar.graph_of([input() for _ in range(int(input().split()[1]))])
    misbehave(fault.removeprefix("index-") if fault.startswith("index-") else "")
    time.sleep(0.05)
    print("set" if fault == "index-rubbish" else "ready", flush=True)
    for line in sys.stdin:
        start_row, start_col, goal_row, goal_col = map(int, line.split()[1:])
        text = astar.answer(graph, (start_row, start_col), (goal_row, goal_col))
        planted = fault if goal_col == 3 else ""
        misbehave(planted)
        text = {"rubbish": "what?\nno\nidea", "trailing": text + "\n1.0\n6", "half": text.split()[0]}.get(planted, text)
        print(text.replace("\n", "\r\n"), end="\r\n", flush=True)
    log("end")


def turning_points(start, text):
    if text == "-1" or text.endswith("\n"):
        return []
    digits = text.split()[1]
    points = [start, start]
    for digit, previous in zip(digits, " " + digits):
        down, right = astar.KEYPAD[digit]
        point = (points[-1][0] + down, points[-1][1] + right)
        points[len(points) - (digit == previous) :] = [point]
    return points


def enter(mode, map_name, scenario=None):
    log(mode)
    index = Path("index_data", "rows")
    if mode == "-pre":
        assert not os.listdir("index_data")
        misbehave(fault.removeprefix("index-") if fault.startswith("index-") else "")
        time.sleep(0.05)
        index.write_text(" ".join(Path(map_name).read_text().split("\n")[4:]).replace(".", "0").ljust(1000))
        return
    graph = astar.graph_of(index.read_text().split())
    out = open("run.stdout" if fault == "die-old-kit" else 1, "w", buffering=4096)
    out.write("loading... ")
    with open("result.csv", "w", buffering=-1 if fault == "die-unflushed" else 1) as times, out:
        print("map,scen,experiment_id,path_size,path_length,ref_length,time_cost,20steps_cost,max_step_time", file=times)
        for number, line in enumerate(Path(scenario).read_text().splitlines()[1:]):
            sx, sy, gx, gy = map(int, line.split()[4:8])
            planted = fault.split("-")[0] if gx == 3 else ""
            misbehave("die" if fault == "weary" and number == 2 else planted)
            time_cost = busy_ns(0.3) if planted == "busy" else 10**12 if planted == "slow" else 1000 + gx
            text = astar.answer(graph, (sy, sx), (gy, gx))
            points = turning_points((sy, sx), text)
            length = max(float(text.split()[0]), 0)
            points, length = {
                "short": (points[:2], 0),
                "late": (points[2:], length),
                "leap": ([(sy, sx), (gy, gx)], length),
                "outside": ([(sy, sx), (-1, sx)], 1),
                "through": ([(sy, sx), (gy, sx), (gy, gx)], abs(gy - sy) + abs(gx - sx)),
                "boast": (points, length / 2),
                "none": ([], 0),
            }.get(planted, (points, length))
            print(map_name, scenario, number, len(points), length, 0, time_cost, 0, 0, sep=",", file=times)
            numbers = [number for row, col in points for number in (col, row)]
            print(*(["what?"] if planted == "rubbish" else [sx, sy, gx, gy, "valid", len(points), *numbers, f"{length:.5f}"]), file=out)


enter(*kit_arguments) if kit_arguments else converse()
