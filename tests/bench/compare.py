"""Times two builds of mplc in turns, to show what a change has done."""
from dataclasses import replace

import compile_time
import report
from jobs import GROUPS, WholeJob
from measure import measure, measure_whole
from programs import build_all

COLUMNS = {"Job": 14, "Array": 17, "Threads": 7, "This": 9, "Other": 9, "Speed": 6}
LINES = 1000


def pairs_for(job, case, tools, other, avx2):
    """(this build's program, the other's): without --shape, and for the twelve also with it."""
    def theirs(program):
        return replace(program, label=f"other {program.label}")

    return [(tools.mpl(job, avx2, side), theirs(other.mpl(job, avx2, side)))
            for side in ([case, None] if job.group == "twelve" else [None])]


def rows_for(job, case, pairs, arguments):
    programs = [program for pair in pairs for program in pair]
    if isinstance(job, WholeJob):
        array = case.array
        records = measure_whole(job, case, programs, arguments.threads, arguments.rounds)
    else:
        array = f"{case}x{case}"
        _, records = measure(job, case, programs, arguments.threads, arguments.rounds)
    seconds = {(record["label"], record["threads"]): record["seconds"] for record in records}
    return [{"job": job.name, "array": array + (" --shape" if ours.family == "mpl" else ""),
             "avx2": False, "threads": threads,
             "seconds": {"mpl": seconds[ours.label, threads], "other": seconds[theirs.label, threads]}}
            for ours, theirs in pairs for threads in arguments.threads]


def speed(row):
    return report.ratio(row, "other")


def speeds(cases, tools, other, arguments):
    """Prints each row, each job's mean and each group's. The builds' results must agree."""
    if not cases:
        return
    pairs = {(job, case): pairs_for(job, case, tools, other, arguments.avx2) for job, case in cases}
    build_all(program for some in pairs.values() for pair in some for program in pair)
    rows = []
    print(report.heading(COLUMNS), flush=True)
    for job, case in cases:
        for row in rows_for(job, case, pairs[job, case], arguments):
            rows.append(row)
            print(report.line([job.name, row["array"], row["threads"],
                               *map(report.duration, row["seconds"].values()),
                               report.times(speed(row))], COLUMNS.values()), flush=True)
    title = "Speed against the other build"
    jobs = [[job, report.times(mean)] for job, mean in report.by_job(rows, speed).items()]
    groups = [report.summary_line(name, report.in_group(rows, group), speed)
              for group, name in GROUPS.items()]
    print("", report.table(["Job", title], jobs), "", report.summary_table(title, groups), sep="\n",
          flush=True)


def compile_times(tools, other):
    ours, theirs = compile_time.seconds_in_turns(compile_time.mplc_command(tools, LINES),
                                                 compile_time.mplc_command(other, LINES))
    print("", report.table(["Lines of MPL", "This", "Other", "Compile time against the other build"],
                           [[LINES, report.duration(ours), report.duration(theirs),
                             report.times(ours / theirs)]]), sep="\n")
