"""Times MPL programs beside their peers in C with OpenMP and in ISPC. See docs/performance.md."""
import argparse
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compile_time
import report
from jobs import JOBS
from measure import measure
from peaks import Peaks
from programs import CLANG, HERE, Tools

ROOT = HERE.parent.parent


def parse_arguments():
    names = [job.name for job in JOBS] + ["compile"]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("jobs", nargs="*", metavar="JOB", help=f"any of {', '.join(names)}; all by default")
    add("--size", type=int, action="append", metavar="N", help="only the N x N array")
    add("--threads", type=int, action="append", metavar="N", help="instead of 1 and 2")
    add("--avx2", action="store_true", help="restrict every compiler to AVX2")
    add("--rounds", type=int, default=11, help="turns for each version (11)")
    add("--flags", type=shlex.split, default=[], help="more for mplc, as in --flags=-fno-fuse")
    add("--peers-only", action="store_true", help="leave mplc out")
    add("--verbose", action="store_true", help="show each version's time, and its path")
    add("--check", action="store_true", help="time nothing; compare mplc's results with gcc's")
    add("--publish", action="store_true", help="write the results into docs/performance.md")
    add("--build", type=Path, default=ROOT / "build", help="the folder that make built in")
    arguments = parser.parse_args()
    for name in set(arguments.jobs) - set(names):
        parser.error(f"no job is called '{name}'")
    arguments.is_full = not (arguments.jobs or arguments.size or arguments.threads or arguments.avx2
                             or arguments.flags or arguments.peers_only or arguments.check)
    if arguments.publish and not arguments.is_full:
        parser.error("only a full run can be published")
    for size in arguments.size or []:
        if not any(size in sizes_allowed(job) for job in chosen_jobs(arguments)):
            parser.error(f"none of these jobs runs at size {size}")
    return arguments


def chosen_jobs(arguments):
    return [job for job in JOBS if job.name in arguments.jobs or not arguments.jobs]


def sizes_allowed(job):
    """Its own, or a power of two; for dslash, one whose array holds a lattice of equal sides."""
    return {*job.sizes, *(2 ** n for n in range(6, 14, 2 if job.name == "dslash" else 1))}


def plan(arguments, tools):
    """Yields (job, side, avx2, thread counts)."""
    threads = arguments.threads or [1, 2]
    for job in chosen_jobs(arguments):
        for side in arguments.size or job.sizes:
            if side in sizes_allowed(job):
                yield job, side, arguments.avx2, threads
        if arguments.is_full and tools.has_avx512(False):
            yield job, job.sizes[1], True, [1]


def build_all(programs):
    unique = {program.path: program for program in programs}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda program: program.build(), unique.values()))


def make_row(job, side, avx2, threads, records):
    """A peer may use fewer threads if that is faster, as its author would. mplc may not."""
    row = {"job": job.name, "side": side, "avx2": avx2, "threads": threads, "seconds": {},
           "best": {}, "memory": 0, "shares": {},
           "allowance": side * side * (1.25 * job.data + job.copy) + 20e6}
    for record in sorted(records, key=lambda record: -record["seconds"]):
        family = record["family"]
        if record["threads"] == threads or (record["threads"] < threads and family in report.PEERS):
            row["seconds"][family] = record["seconds"]
            row["best"][family] = record["label"]
            if family.startswith("mpl"):
                row["memory"] = max(row["memory"], record["memory"])
    return row


def describe_machine(tools, peaks):
    def version(*command):
        output = subprocess.run(command, capture_output=True, text=True).stdout
        return re.search(r"\d+\.\d+\.\d+", output)[0]

    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    versions = [f"gcc {version('gcc', '-dumpfullversion')}"]
    versions += [f"{name} {version(path, '--version')}"
                 for name, path in [("clang", tools.clang), ("ISPC", tools.ispc)] if path]
    bandwidth, arithmetic = (peak / 1e9 for peak in peaks.of_one_core())
    return (f"{model}, {len(os.sched_getaffinity(0))} cores "
            f"{'with' if tools.has_avx512(False) else 'without'} AVX-512; {', '.join(versions)}.\n"
            f"One core moves {bandwidth:.0f} GB/s to and from memory, and does {arithmetic:.0f} "
            "billion float operations a second.")


def check(arguments, tools):
    for job in chosen_jobs(arguments):
        programs = [*tools.c(job, False), tools.mpl(job, False)]
        build_all(programs)
        measure(job, 64, programs, [1, 2], rounds=0)
    print(f"{len(chosen_jobs(arguments))} passed, 0 failed")


def run_jobs(arguments, tools, peaks):
    def programs_for(job, side, avx2):
        own = [] if arguments.peers_only else [tools.mpl(job, avx2, side), tools.mpl(job, avx2)]
        return tools.peers(job, avx2) + own

    cases = list(plan(arguments, tools))
    build_all(program for *case, _ in cases for program in programs_for(*case))
    rows = []
    print(report.heading(), flush=True)
    for job, side, avx2, thread_counts in cases:
        programs = programs_for(job, side, avx2)
        mean, records = measure(job, side, programs, thread_counts, arguments.rounds)
        for threads in thread_counts:
            row = make_row(job, side, avx2, threads, records) | {"mean": mean}
            if not arguments.peers_only:
                peaks.sample_for(row)
                row["shares"] = peaks.shares(row)
            rows.append(row)
            print(report.row_line(row), flush=True)
        paths = {program.label: os.path.relpath(program.path) for program in programs}
        for record in records if arguments.verbose else []:
            print(f"    {report.duration(record['seconds']):>9} on {record['threads']}: "
                  f"{paths[record['label']]}")
    if not arguments.peers_only:
        for row in rows:
            row["shares"] = peaks.shares(row)  # a peak may have risen since
    return rows


def main():
    arguments = parse_arguments()
    tools = Tools(arguments.build.resolve(), arguments.flags, quick=arguments.check)
    if arguments.check:
        return check(arguments, tools)
    if not tools.ispc:
        print("ISPC is not on the PATH, nor named by the variable ISPC: going on without it.")
    if not tools.clang:
        print(f"{CLANG} is not on the PATH: going on with gcc alone, and without compile times.")

    peaks = Peaks(tools)
    results = {"rows": [], "compile": []}
    if chosen_jobs(arguments):
        results["rows"] = run_jobs(arguments, tools, peaks)
        if not arguments.peers_only:
            print("", report.summary(results["rows"]), sep="\n")
    if arguments.is_full or "compile" in arguments.jobs:
        results["compile"] = compile_time.measure(tools)
        print("", report.compile_table(results["compile"]), sep="\n")
    if arguments.is_full:
        results["machine"] = describe_machine(tools, peaks)
        print("", results["machine"], sep="\n")
        (tools.folder / "results.json").write_text(json.dumps(results, indent=1))
    if arguments.publish:
        report.write_page(ROOT / "docs" / "performance.md", results)


if __name__ == "__main__":
    main()
