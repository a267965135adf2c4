"""Ratios between two times of mplc's own, each of which has a goal."""
from contextlib import ExitStack
from dataclasses import dataclass

from jobs import Job, job_called
from measure import start, time_in_turns
from programs import build_all


@dataclass(frozen=True)
class Timing:
    job: Job
    threads: int = 1
    has_shape: bool = False


@dataclass(frozen=True)
class Target:
    title: str
    side: int
    timings: tuple  # the ratio is the first one's time over the second's
    bound: str  # "at most" or "at least"
    goal: float


def share(title, part, whole, goal):
    return Target(title, 1024, (Timing(job_called(part)), Timing(job_called(whole))), "at most", goal)


def scaling(name, side):
    job = job_called(name)
    return Target(f"{name} at {side}x{side}, one thread against two", side,
                  (Timing(job), Timing(job, threads=2)), "at least", 1.5)


TARGETS = [
    share("A stencil on one row of 1024x1024, against all", "region-row", "region-all", 0.02),
    share("A stencil on a 4x4 corner of 1024x1024, against all", "region-corner", "region-all", 0.02),
    share("An unfused body in 1% of the tiles, against all", "sparse", "sparse-all", 0.1),
    *(scaling(name, side) for name in ("scan", "send", "compact") for side in (512, 2048)),
    Target("life at 64x64 without `--shape`, against with", 64,
           (Timing(job_called("life")), Timing(job_called("life"), has_shape=True)), "at most", 1.4),
]


def measure(targets, tools, avx2, rounds):
    """A record for each target. C checks the results, and takes no turns."""
    def versions(target, timing):
        own = tools.mpl(timing.job, avx2, target.side if timing.has_shape else None)
        return [(tools.c(timing.job, avx2)[0], 1), (own, timing.threads)]

    build_all(program for target in targets for timing in target.timings
              for program, _ in versions(target, timing))
    records = []
    for target in targets:
        with ExitStack() as stack:
            runners = []
            for timing in target.timings:
                (_, own), _ = start(stack, timing.job, target.side, versions(target, timing))
                runners.append(own)
            time_in_turns(runners, rounds)
        seconds = [runner.median() for runner in runners]
        ratio = seconds[0] / seconds[1]
        is_met = ratio <= target.goal if target.bound == "at most" else ratio >= target.goal
        records.append({"title": target.title, "seconds": seconds, "ratio": ratio,
                        "bound": target.bound, "goal": target.goal, "is_met": is_met})
    return records
