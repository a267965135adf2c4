"""A model of weak scaling, with 2^20 PEs on each rank. bench.py tests its counts against real ones."""
import math
from dataclasses import dataclass

SHARE = 1 << 20
SECTION = 1024  # PEs with one result in a floating reduction
STEPS = 16  # in a run, as in job.h
SHARES_A_MARGIN = 16  # as in runtime/backends/mpi/share.c

LATENCY = 2e-6
BANDWIDTH = 12.5e9  # bytes a second, in and out of each rank
OVERHEAD = 0.3e-6  # for rank 0 to take in one more message
COMBINE = 1e-9  # for it to add one section's result


@dataclass(frozen=True)
class Counts:
    """What the busiest rank sends in a run."""
    halo_messages: int
    halo_bytes: int
    commands: int
    result_bytes: int


@dataclass(frozen=True)
class Job:
    name: str
    halo_bytes: int  # that go to a neighbour in a run, for each column
    orders: int  # from the ACU in a run
    sums: int  # in a run; a step that has any is not batched with the next


JOBS = [Job("heat", 4 * STEPS, 1, 0), Job("cg", 16 * (STEPS - 1), 2 * STEPS + 2, 2 * STEPS + 1)]


def shape_for(ranks):
    """As square as powers of two allow."""
    width = 1 << int(math.log2(SHARE * ranks)) // 2
    return width, SHARE * ranks // width


def batch_steps(job, ranks):
    rows = SHARE // shape_for(ranks)[0]
    return 1 if job.sums else min(STEPS, max(1, rows // SHARES_A_MARGIN))


def counts(job, ranks):
    width = shape_for(ranks)[0]
    return Counts(2 * STEPS // batch_steps(job, ranks), 2 * width * job.halo_bytes,
                  job.orders * int(math.log2(ranks)), job.sums * SHARE // SECTION * 8)


def costs(job, ranks, seconds):
    """The seconds that a run takes beyond those of one rank alone. Nothing overlaps."""
    sent = counts(job, ranks)
    rows = SHARE // shape_for(ranks)[0]
    return {
        "overlap": seconds * (batch_steps(job, ranks) - 1) / rows,
        "halos": sent.halo_messages * LATENCY + sent.halo_bytes / BANDWIDTH,
        "commands": sent.commands * LATENCY,
        "sums": job.sums * LATENCY + (ranks - 1) * (job.sums * OVERHEAD +
                                                   sent.result_bytes * (1 / BANDWIDTH + COMBINE / 8)),
    }


def print_scaling(seconds):
    """`seconds` has each job's time for a run on one rank."""
    sizes = [2, 16, 64, 256, 1024]
    print("\n| Job | One rank, ms |", *(f"{ranks} |" for ranks in sizes), "Largest cost at 1,024 |")
    print("|---" * (len(sizes) + 3) + "|")
    for job in JOBS:
        own = seconds[job.name]
        shares = (own / (own + sum(costs(job, ranks, own).values())) for ranks in sizes)
        last = costs(job, sizes[-1], own)
        print(f"| {job.name} | {own * 1e3:.1f} |", *(f"{share:.2f} |" for share in shares),
              f"{max(last, key=last.get)} |")
