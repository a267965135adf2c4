"""The benchmark of --mpi.

Times two ranks of one thread against one process of two threads, and against hand-written MPI.
With --traffic, counts messages on 2 to 16 ranks instead, and prints the model of weak scaling.
"""
import argparse
import math
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import model

LAUNCHER = Path(__file__).resolve().parents[2] / "tools" / "launchers" / "on-ranks"
SIDES = {"heat": (2048, 4096), "life": (2048, 4096), "flow": (2048, 4096), "dslash": (256, 576),
         "cg": (2048, 4096)}
TURN_SECONDS = 0.02
TOLERANCE = 1e-7  # of a twin's results, as its sums are in another order


def launch(program, shape, ranks=0, threads=1, **options):
    settings = {"MPL_SHAPE": "{}x{}".format(*shape), "MPL_THREADS": str(threads)}
    return subprocess.Popen([*[LAUNCHER, str(ranks)] * (ranks > 0), program, *map(str, shape)],
                            env=os.environ | settings | options.pop("env", {}), text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)


def ask(process, *commands):
    print(*commands, sep="\n", file=process.stdin, flush=True)
    answers = [process.stdout.readline() for _ in commands]
    if not answers[-1]:
        sys.exit(f"{process.args} ended with status {process.wait()}")
    return answers[-1].split()


def check(name, versions):
    """Each has made one run."""
    digests = {label: ask(process, "digest") for label, process in versions.items()}
    expected = digests["threads"]
    for label, digest in digests.items():
        is_close = all(abs(float(a) - float(b)) <= TOLERANCE for a, b in zip(digest[1:], expected[1:]))
        if digest != expected and not (label.startswith("twin") and is_close):
            sys.exit(f"{name}: {label} disagrees with the threads: {digest[:4]}, not {expected[:4]}")


def race(folder, name, side, rounds):
    """The seconds of a run in each turn, for each version."""
    with ExitStack() as stack:
        shape = (side, side)
        versions = {"threads": launch(folder / f"{name}.threads", shape, threads=2),
                    "ranks": launch(folder / f"{name}.ranks", shape, 2)}
        versions |= {path.suffix[1:]: launch(path, shape, 2) for path in folder.glob(f"{name}.twin-*")}
        for process in versions.values():
            stack.enter_context(process)
            ask(process, "run 1")
        check(name, versions)
        repeats = math.ceil(TURN_SECONDS / float(ask(versions["threads"], "run 1")[0]))
        warm_up = f"run {int(repeats > 1)}"
        times = {label: [] for label in versions}
        for _ in range(rounds):
            for label, process in versions.items():
                times[label].append(float(ask(process, warm_up, f"run {repeats}")[0]) / repeats)
        return times


def print_speeds(folder, names, rounds, pick):
    print("| Job | Array | 2 ranks, ms | Speed against 2 threads | Against C with MPI |\n|---|---|---|---|---|")
    for name in names:
        for side in SIDES[name]:
            times = {label: pick(own) for label, own in race(folder, name, side, rounds).items()}
            twins = [seconds for label, seconds in times.items() if label.startswith("twin")]
            own = times["ranks"]
            print(f"| {name} | {side}x{side} | {own * 1e3:.1f} | {times['threads'] / own:.2f} |",
                  f"{min(twins) / own:.2f} |" if twins else "|", flush=True)


def traffic(program, ranks, runs):
    """For each kind: the messages and the bytes of the busiest rank, and the furthest receiver."""
    process = launch(program, model.shape_for(ranks), ranks, env={"MPL_TRAFFIC": "1"},
                     stderr=subprocess.PIPE)
    _, report = process.communicate(f"run {runs}\n")
    rows = (line.split() for line in report.splitlines()[1:-1])
    return {row[0]: [int(word) for word in row[3:]] for row in rows}


def print_traffic(folder):
    print("| Job | Ranks | Halo messages | Halo kB | Furthest | Commands | Result kB |", "|---" * 7 + "|", sep="\n")
    for job in model.JOBS:
        for ranks in 2, 4, 8, 16:
            one, two = (traffic(folder / f"{job.name}.ranks", ranks, runs) for runs in (1, 2))
            run = {kind: [b - a for a, b in zip(one[kind], two[kind])] for kind in two}
            counts = model.Counts(*run["halos"][:2], run["commands"][0], run["results"][1])
            print(f"| {job.name} | {ranks} | {counts.halo_messages} | {counts.halo_bytes / 1e3:.0f} |",
                  f"{two['halos'][2]} | {counts.commands} | {counts.result_bytes / 1e3:.0f} |", flush=True)
            if counts != model.counts(job, ranks):
                sys.exit(f"the model has {model.counts(job, ranks)}, but the run had {counts}")
    seconds = {}
    for job in model.JOBS:
        with launch(folder / f"{job.name}.ranks", model.shape_for(1), 1) as process:
            seconds[job.name] = min(float(ask(process, "run 1")[0]) for _ in range(20))
    model.print_scaling(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("jobs", nargs="*")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--least", action="store_true", help="take the fastest turn, on a busy machine")
    parser.add_argument("--traffic", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(SIDES):
        parser.error(f"no job {min(unknown)}; there are {', '.join(SIDES)}")
    if options.traffic:
        print_traffic(options.folder)
    else:
        print_speeds(options.folder, options.jobs or SIDES, options.rounds,
                     min if options.least else statistics.median)


main()
