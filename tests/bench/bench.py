"""Times MPL programs beside their peers in C with OpenMP and in ISPC. See docs/performance.md."""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import compare
import compile_time
import report
import targets
from jobs import GROUPS, JOBS, WholeJob
from measure import measure, measure_whole
from peaks import Peaks
from programs import CLANG, HERE, Tools, build_all

ROOT = HERE.parent.parent
WHOLE_GROUPS = {job.group for job in JOBS if isinstance(job, WholeJob)}


def parse_arguments():
    names = [*GROUPS, "compile", *(job.name for job in JOBS)]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("jobs", nargs="*", metavar="JOB", help=f"any of {', '.join(names)}; all by default")
    add("--size", type=int, action="append", metavar="N", help="only the N x N array")
    add("--threads", type=int, action="append", metavar="N", help="instead of 1 and 2")
    add("--avx2", action="store_true", help="restrict every compiler to AVX2")
    add("--rounds", type=int, default=11, help="turns for each version (11)")
    add("--flags", type=shlex.split, default=[], help="more for mplc, as in --flags=-fno-fuse")
    add("--verbose", action="store_true", help="show each version's time, and its path")
    add("--build", type=Path, default=ROOT / "build", help="the folder that make built in")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--peers-only", action="store_true", help="leave mplc out")
    add("--against", type=Path, metavar="BUILD", help="time that build's mplc, and not the peers")
    add("--check", action="store_true", help="time nothing; compare mplc's results with gcc's")
    add("--publish", action="store_true", help="write the results into docs/performance.md")
    arguments = parser.parse_intermixed_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.against and not (arguments.against / "bin" / "mplc").exists():
        parser.error(f"{arguments.against} has no bin/mplc")
    for name in set(arguments.jobs) - set(names):
        parser.error(f"no job or group is called '{name}'")
    arguments.is_full = not (arguments.jobs or arguments.size or arguments.threads or arguments.avx2
                             or arguments.flags or arguments.peers_only or arguments.check)
    if arguments.publish and not arguments.is_full:
        parser.error("only a full run can be published")
    for size in arguments.size or []:
        if not any(cases_of(job, [size]) for job in chosen_jobs(arguments)):
            parser.error(f"none of these jobs runs at size {size}")
    arguments.threads = arguments.threads or [1, 2]
    return arguments


def chosen_jobs(arguments, *groups):
    """Those that the command names, or all, in some groups or in any."""
    return [job for job in JOBS if job.group in (groups or GROUPS)
            and (not arguments.jobs or {job.name, job.group} & set(arguments.jobs))]


def cases_of(job, sizes):
    """A whole program's cases, or another job's sides: its own, or a power of two. For dslash that
    must hold a lattice of equal sides."""
    if isinstance(job, WholeJob):
        return [case for case in job.cases if not sizes or case.side in sizes]
    allowed = {*job.sizes, *(2 ** n for n in range(6, 14, 2 if job.name == "dslash" else 1))}
    return [side for side in sizes or job.sizes if side in allowed]


def chosen_cases(arguments, *groups):
    return [(job, case) for job in chosen_jobs(arguments, *groups)
            for case in cases_of(job, arguments.size)]


def plan(arguments, tools):
    """Yields (job, side, avx2, thread counts) for the twelve."""
    for job in chosen_jobs(arguments, "twelve"):
        for side in cases_of(job, arguments.size):
            yield job, side, arguments.avx2, arguments.threads
        if arguments.is_full and tools.has_avx512(False):
            yield job, job.sizes[1], True, [1]


def make_row(job, array, avx2, threads, records):
    """A peer may use fewer threads if that is faster, as its author would. mplc may not."""
    row = {"job": job.name, "array": array, "avx2": avx2, "threads": threads, "seconds": {},
           "best": {}, "memory": 0}
    for record in sorted(records, key=lambda record: -record["seconds"]):
        family = record["family"]
        if record["threads"] == threads or (record["threads"] < threads and family in report.PEERS):
            row["seconds"][family] = record["seconds"]
            row["best"][family] = record["label"]
            if family.startswith("mpl"):
                row["memory"] = max(row["memory"], record.get("memory", 0))
    return row


def show_versions(programs, records):
    paths = {program.label: os.path.relpath(program.path) for program in programs}
    for record in records:
        print(f"    {report.duration(record['seconds']):>9} on {record['threads']}: "
              f"{paths[record['label']]}")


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
    versions = {job: [*tools.c(job, False), tools.mpl(job, False)] for job in chosen_jobs(arguments)}
    build_all(program for programs in versions.values() for program in programs)
    for job, programs in versions.items():
        if isinstance(job, WholeJob):
            measure_whole(job, job.check, programs, [1, 2], rounds=0)
        else:
            measure(job, 64, programs, [1, 2], rounds=0)
    print(f"{len(versions)} passed, 0 failed")


def run_twelve(arguments, tools, peaks):
    def programs_for(job, side, avx2):
        own = [] if arguments.peers_only else [tools.mpl(job, avx2, side), tools.mpl(job, avx2)]
        return tools.peers(job, avx2) + own

    cases = list(plan(arguments, tools))
    build_all(program for *case, _ in cases for program in programs_for(*case))
    rows = []
    print(report.heading(report.COLUMNS), flush=True)
    for job, side, avx2, thread_counts in cases:
        programs = programs_for(job, side, avx2)
        mean, records = measure(job, side, programs, thread_counts, arguments.rounds)
        for threads in thread_counts:
            row = make_row(job, f"{side}x{side}", avx2, threads, records) | {
                "side": side, "mean": mean, "shares": {},
                "allowance": side * side * (1.25 * job.data + job.copy) + 20e6}
            if not arguments.peers_only:
                peaks.sample_for(row)
                row["shares"] = peaks.shares(row)
            rows.append(row)
            print(report.row_line(row), flush=True)
        if arguments.verbose:
            show_versions(programs, records)
    if not arguments.peers_only:
        for row in rows:
            row["shares"] = peaks.shares(row)  # a peak may have risen since
    return rows


def run_whole_jobs(arguments, tools):
    """These are built as their authors would build them, without --shape."""
    def programs_for(job):
        own = [] if arguments.peers_only else [replace(tools.mpl(job, arguments.avx2), family="mpl")]
        return tools.peers(job, arguments.avx2) + own

    cases = chosen_cases(arguments, *WHOLE_GROUPS)
    build_all(program for job, _ in cases for program in programs_for(job))
    rows = []
    print("", report.heading(report.WHOLE_COLUMNS), sep="\n", flush=True)
    for job, case in cases:
        records = measure_whole(job, case, programs_for(job), arguments.threads, arguments.rounds)
        for threads in arguments.threads:
            rows.append(make_row(job, case.array, arguments.avx2, threads, records))
            print(report.whole_line(rows[-1]), flush=True)
        if arguments.verbose:
            show_versions(programs_for(job), records)
    return rows


def chosen_targets(arguments):
    """The group has them all; one of its jobs has those that time it."""
    jobs = chosen_jobs(arguments, "targets")
    is_all = not arguments.jobs or "targets" in arguments.jobs
    return [target for target in targets.TARGETS
            if (is_all or any(timing.job in jobs for timing in target.timings))
            and (not arguments.size or target.side in arguments.size)]


def run_beside_peers(arguments, tools):
    if not tools.ispc:
        print("ISPC is not on the PATH, nor named by the variable ISPC: going on without it.")
    if not tools.clang:
        print(f"{CLANG} is not on the PATH: going on with gcc alone, and without compile times.")

    peaks = Peaks(tools)
    results = {"rows": [], "whole": [], "targets": [], "compile": []}
    if chosen_cases(arguments, "twelve"):
        results["rows"] = run_twelve(arguments, tools, peaks)
        if not arguments.peers_only:
            print("", report.summary(results["rows"]), sep="\n")
    if chosen_cases(arguments, *WHOLE_GROUPS):
        results["whole"] = run_whole_jobs(arguments, tools)
    if (results["rows"] or results["whole"]) and not arguments.peers_only:
        print("", report.group_summary(results["rows"] + results["whole"]), sep="\n", flush=True)
    if chosen_targets(arguments) and not arguments.peers_only:
        results["targets"] = targets.measure(chosen_targets(arguments), tools, arguments.avx2,
                                             arguments.rounds)
        print("", report.target_table(results["targets"]), sep="\n", flush=True)
    if arguments.is_full or "compile" in arguments.jobs:
        results["compile"] = compile_time.measure(tools)
        print("", report.compile_table(results["compile"]), sep="\n")
    if not any(results.values()):
        sys.exit("nothing was timed: a target needs mplc and its own size, and compile needs clang")
    if arguments.is_full:
        results["machine"] = describe_machine(tools, peaks)
        print("", results["machine"], sep="\n")
        (tools.folder / "results.json").write_text(json.dumps(results, indent=1))
    if arguments.publish:
        report.write_page(ROOT / "docs" / "performance.md", results)


def main():
    arguments = parse_arguments()
    build = arguments.build.resolve()
    tools = Tools(build, build / "bench", arguments.flags, quick=arguments.check)
    if arguments.check:
        check(arguments, tools)
    elif arguments.against:
        other = Tools(arguments.against.resolve(), tools.folder / "other", [], quick=False)
        compare.speeds(chosen_cases(arguments), tools, other, arguments)
        if not arguments.jobs or {"compile", *GROUPS} & set(arguments.jobs):
            compare.compile_times(tools, other)
    else:
        run_beside_peers(arguments, tools)


if __name__ == "__main__":
    main()
