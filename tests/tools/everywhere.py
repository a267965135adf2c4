"""Usage: everywhere.py MPLC FILE [MPLC ARGUMENTS...]

Builds a self-checking program in several ways and runs each build on several shapes and thread
counts. Every run must exit 0 with "ok" as its last line, and runs on one shape must print the same.
"""
import math
import os
import shlex
import subprocess
import sys
import tempfile

# For each build's options, its runs as (shape, threads).
BUILDS = [
    (["-O0"], [("1x1", 1), ("5x3", 1), ("80x12", 1), ("100x37", 3)]),
    (["-O2"], [("1x1", 1), ("5x3", 1), ("64x64", 1), ("100x37", 1), ("320x60", 1),
               ("256x192", 3)]),
    (["-O2", "--shape=80x12"], [("80x12", 2)]),
]

# A device compiles each kernel afresh, and -O0 makes one of each line. Threads mean nothing to it.
GPU_BUILDS = [
    (["-O2"], [("1x1", 1), ("5x3", 1), ("67x16", 1), ("64x64", 1), ("100x37", 1), ("256x192", 1)]),
]
BACKEND = os.environ.get("TEST_BACKEND")
MOST_PES = int(os.environ.get("TEST_MOST_PES") or sys.maxsize)
SECONDS_BEFORE_HUNG = 600 if BACKEND else 120


def main():
    mplc, *arguments = sys.argv[1:]
    outputs = {}
    with tempfile.TemporaryDirectory() as folder:
        program = os.path.join(folder, "test")
        for options, runs in GPU_BUILDS if BACKEND == "gpu" else BUILDS:
            build = [mplc, *options, *arguments]
            if subprocess.run([*build, "-o", program]).returncode != 0:
                sys.exit(f"failed: {shlex.join(build)}")
            for shape, threads in runs:
                if math.prod(map(int, shape.split("x"))) > MOST_PES:
                    continue
                settings = {"MPL_SHAPE": shape, "MPL_THREADS": str(threads)}
                if threads > 1:
                    settings["MPL_SPLIT"] = "always"  # or short kernels would stay on one thread
                run = subprocess.run([program], env=os.environ | settings, cwd=folder, text=True,
                                     errors="replace", stdin=subprocess.DEVNULL,
                                     stdout=subprocess.PIPE, timeout=SECONDS_BEFORE_HUNG)
                where = " ".join([*map("=".join, settings.items()), "after", shlex.join(build)])
                if run.returncode != 0 or run.stdout.splitlines()[-1:] != ["ok"]:
                    sys.exit(f"{run.stdout[-2000:]}failed with status {run.returncode}: {where}")
                if outputs.setdefault(shape, run.stdout) != run.stdout:
                    sys.exit(f"the output differs from the -O0 build's: {where}")


main()
