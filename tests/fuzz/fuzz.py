"""Tests mplc on random programs. A seed fixes a program and the ways it is built and run."""

import argparse
import sys
from pathlib import Path

import csmith
import signatures
from harness import Backend, Campaign
from lockstep import campaign as lockstep

# Each has BATCH, the number of seeds that it likes to get at once, and check(campaign, seeds).
FUZZERS = {"mpl": lockstep, "csmith": csmith, "signatures": signatures}
BUILD = Path(__file__).resolve().parents[2] / "build"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("fuzzer", choices=FUZZERS)
    add("--seed", type=int, default=0, help="the first seed (default 0)")
    add("--count", type=int, default=1, help="how many seeds to try (default 1)")
    add("--mplc", type=Path, default=BUILD / "bin/mplc", help="the compiler to test")
    add("--failures", type=Path, default=BUILD / "fuzz", help="where to save each failure")
    add("--max-failures", type=int, default=10, help="stop after this many (default 10)")
    add("--reduce", action="store_true", help="shrink each MPL program that fails")
    add("--backend", choices=["gpu", "mpi"], help="test that back end, with the mpl fuzzer")
    add("--launcher", default="", help="what starts its programs, as in 'on-ranks 3'")
    add("--small", action="store_true", help="keep it to the shapes that the interpreter checks")
    options = parser.parse_args()
    if options.backend and options.fuzzer != "mpl":
        parser.error("only the mpl fuzzer has plural code for a back end to run")
    if (options.launcher or options.small) and not options.backend:
        parser.error("--launcher and --small need --backend")
    return options


def main() -> bool:
    options = parse_arguments()
    fuzzer = FUZZERS[options.fuzzer]
    mplc = str(options.mplc.absolute())
    backend = options.backend and Backend(options.backend, options.launcher, options.small)
    campaign = Campaign(
        options.fuzzer, mplc, options.failures, options.max_failures, options.reduce, backend
    )
    seed, end = options.seed, options.seed + options.count
    while seed < end and campaign.failed < options.max_failures:
        seeds = range(seed, min(seed - seed % fuzzer.BATCH + fuzzer.BATCH, end))
        fuzzer.check(campaign, seeds)
        seed = seeds.stop
        if sys.stderr.isatty():
            print(f"{seed - options.seed} of {options.count}", end="\r", file=sys.stderr)
    print(f"{options.fuzzer}: seeds {options.seed} to {seed - 1}, {campaign.skipped} skipped")
    print(f"{campaign.passed} passed, {campaign.failed} failed")
    return campaign.failed != 0


if __name__ == "__main__":
    sys.exit(main())
