"""Counts the random programs whose code changes when an optimisation is turned off."""

import argparse
import os
import re
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from harness import Workshop
from lockstep.campaign import BATCH, PRELUDE, source
from lockstep.generator import generate

BUILD = Path(__file__).resolve().parents[2] / "build"
ONLY_IN_LLVM = {"collectives", "interiors"}
FUNCTION = re.compile(r"^(?:function |define [^@\n]*@)[a-z]+\d*_(\d+)(.*?)^}", re.M | re.S)
NAME = re.compile(r"[@%$!#][\w.]+|\bL\d+|^\.\d+|(?<=\.line)[\d.]+")


def renumbered(function: str) -> str:
    numbers: dict[str, int] = {}
    return NAME.sub(lambda name: str(numbers.setdefault(name[0], len(numbers))), function)


def changed_in(mplc: Path, switches: list[str], seeds: range) -> Counter[str]:
    def code_by_seed(form: str, *flags: str) -> dict[str, list[str]]:
        text = workshop.run(str(mplc), "-w", "-DFUSED", f"--emit={form}", *flags, "program.m")
        code = defaultdict(list)
        for seed, function in FUNCTION.findall(text):
            code[seed].append(renumbered(function))
        return code

    forms = {switch: "llvm" if switch in ONLY_IN_LLVM else "ir" for switch in switches}
    counts: Counter[str] = Counter()
    with Workshop() as workshop:
        workshop.write("prelude.h", PRELUDE)
        workshop.write("program.m", source([generate(seed) for seed in seeds]))
        usual = {form: code_by_seed(form) for form in set(forms.values())}
        for switch, form in forms.items():
            other = code_by_seed(form, f"-fno-{switch}")
            counts[switch] = sum(other[seed] != code for seed, code in usual[form].items())
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("switches", nargs="+", metavar="NAME", help="as it follows -fno-")
    parser.add_argument("--count", type=int, default=1000, help="of programs (default 1000)")
    parser.add_argument("--mplc", type=Path, default=BUILD / "bin/mplc")
    options = parser.parse_args()
    seeds = range(options.count)
    batches = [seeds[first : first + BATCH] for first in seeds[::BATCH]]
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        work = partial(changed_in, options.mplc.absolute(), options.switches)
        counts = sum(pool.map(work, batches), Counter[str]())
    for switch in options.switches:
        print(f"{switch:12} {counts[switch]:5} of {options.count}")


if __name__ == "__main__":
    main()
