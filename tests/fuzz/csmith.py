"""Csmith's C programs, compiled as MPL, must print the checksum that the system compiler's do."""

import random

from harness import Campaign, Failure, Hang, Workshop, compare

BATCH = 1
INCLUDE = "-I/usr/include/csmith"
REFERENCE_SECONDS = 0.5  # nearly all of Csmith's programs end at once or never


def options(seed: int) -> list[str]:
    """Small programs find as many faults a second as large ones, and are easier to read."""
    choose = random.Random(seed).choice
    return [
        f"--seed {seed}",
        f"--max-funcs {choose([2, 3, 4, 6])}",
        f"--max-block-depth {choose([2, 3, 3, 4])}",
        f"--max-expr-complexity {choose([4, 6, 10])}",
        f"--max-array-dim {choose([1, 2, 3])}",
        "--max-array-len-per-dim 4",
        choose(["--packed-struct", "--no-packed-struct"]),
        choose(["--inline-function", "--no-inline-function"]),
        "--concise",
    ]


def check_seed(campaign: Campaign, seed: int, workshop: Workshop) -> None:
    workshop.write("program.m", workshop.run("csmith", *" ".join(options(seed)).split()))
    workshop.run("cc", "-O0", "-w", INCLUDE, "-x", "c", "program.m", "-o", "reference")
    try:
        # With this argument a program prints the checksum after each variable.
        want = workshop.run("./reference", "1", seconds=REFERENCE_SECONDS)
    except Hang:
        campaign.skipped += 1
        return
    level = "-O2" if seed % 2 else "-O0"
    workshop.run(campaign.mplc, level, "-w", INCLUDE, "program.m", "-o", "program")
    got = workshop.run("./program", "1")
    compare(got.splitlines(), want.splitlines(), f"{level} against cc")
    campaign.passed += 1


def check(campaign: Campaign, seeds: range) -> None:
    with Workshop() as workshop:
        try:
            check_seed(campaign, seeds.start, workshop)
        except Failure as failure:
            campaign.fail(seeds, failure, workshop)
