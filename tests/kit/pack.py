"""Usage: pack.py FOLDER MPLC CPU BENCHMARK...

Fills FOLDER with all that `check` needs on a machine that has only an OpenCL driver.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.append(str(ROOT / "tests" / "fuzz"))
from lockstep import campaign  # noqa: E402

MOST_BYTES = 40e6
# The driver needs the machine's own C library, and what that brings.
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s)\.so")


def read_cases():
    """For each source, its runs as (shape, arguments)."""
    cases = {}
    for line in (HERE / "cases.txt").read_text().splitlines():
        if not line.startswith("#"):
            source, shapes, *arguments = line.split()
            cases.setdefault(source, []).extend((shape, arguments) for shape in shapes.split(","))
    return cases


def random_source(name, scratch):
    first = int(name.removeprefix("random-")) * campaign.BATCH
    programs = [campaign.generate(seed) for seed in range(first, first + campaign.BATCH)]
    (scratch / "prelude.h").write_text("#define FUSED\n" + campaign.PRELUDE)
    (scratch / "random.m").write_text(campaign.source(programs))
    return scratch / "random.m"


def pack_test(kit, compiler, source, runs):
    """Builds it for the device, records what the threads print, and returns its lines for `check`."""
    name = "-".join(Path(source).with_suffix("").parts[-2:])
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        path = random_source(source, Path(scratch)) if source.startswith("random-") else source
        build = [*compiler, "-w", "-Itests/lit/include", path, "-o"]
        subprocess.run([*build, kit / "tests" / name, "--gpu"], cwd=ROOT, check=True)
        subprocess.run([*build, Path(scratch, name)], cwd=ROOT, check=True)
        for number, (shape, arguments) in enumerate(runs):
            run = subprocess.run([name, *arguments], cwd=scratch, stdin=subprocess.DEVNULL,
                                 env={"PATH": scratch, "MPL_SHAPE": shape}, capture_output=True)
            errors = run.stderr if run.returncode else b""  # the samples' has their times
            (kit / "tests" / f"{name}.{number}.want").write_bytes(
                run.stdout + errors + f"status {run.returncode}\n".encode())
            lines.append(" ".join([name, str(number), shape, *arguments]) + "\n")
    return lines


def pack_libraries(kit, programs):
    listing = subprocess.run(["ldd", *programs], check=True, capture_output=True, text=True).stdout
    for name, path in set(re.findall(r"(\S+) => (/\S+)", listing)):
        if not GLIBC.match(name):
            shutil.copy(path, kit / "lib" / name)


def main():
    folder, mplc, cpu, *benchmarks = sys.argv[1:]
    kit, compiler = Path(folder).absolute(), [os.path.abspath(mplc), f"-march={cpu}"]
    shutil.rmtree(kit, ignore_errors=True)
    for part in ("tests", "bench", "lib"):
        (kit / part).mkdir(parents=True)

    cases = read_cases()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        lines = list(pool.map(lambda case: pack_test(kit, compiler, *case), cases.items()))
    (kit / "tests" / "list").write_text("".join(sum(lines, [])))
    for path in [*benchmarks, *(ROOT / "tests/bench/gpu" / n for n in ("bench.sh", "table.awk"))]:
        shutil.copy(path, kit / "bench")
    shutil.copy(HERE / "check", kit)

    programs = [path for path in kit.glob("*/*") if path.read_bytes().startswith(b"\x7fELF")]
    subprocess.run(["strip", *programs], check=True)
    pack_libraries(kit, programs)
    size = sum(path.stat().st_size for path in kit.rglob("*"))
    if size > MOST_BYTES:
        sys.exit(f"{folder} has {size / 1e6:.0f} MB, which is over {MOST_BYTES / 1e6:.0f}")
    print(f"{folder} has {size / 1e6:.0f} MB. Copy it to the machine with the card, and run its 'check'.")


main()
