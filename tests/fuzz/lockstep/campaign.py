"""Builds batches of generated programs in several ways, and compares what they print.

On small shapes the interpreter says what is right, and for PE-local programs so does the system
compiler. Large shapes are compared between builds and thread counts.
"""

from __future__ import annotations

import functools
import random
from dataclasses import dataclass
from pathlib import Path

from harness import Backend, Campaign, Failure, Workshop, compare

from . import tree as t
from .generator import generate
from .interpreter import interpret
from .reducer import reduce

BATCH = 20
PRELUDE = Path(__file__).with_name("prelude.h").read_text()

Shape = tuple[int, int]
Outputs = dict[int, list[str]]  # each program's lines, by seed

# Within one vector; a few tiles, with rows that are and are not whole vectors; several blocks.
TINY = [(1, 1), (5, 3), (5, 3), (2, 2), (3, 1), (1, 4), (4, 4), (7, 2)]
SMALL = [(16, 5), (13, 7), (64, 2), (64, 3), (32, 3), (67, 2), (48, 3), (9, 15), (128, 2), (1, 70),
         (8, 9), (20, 13), (16, 17), (150, 1)]  # fmt: skip
LARGE = [(64, 64), (256, 32), (64, 130), (320, 40), (192, 70), (100, 71), (1024, 5), (129, 55),
         (48, 150), (5, 1001)]  # fmt: skip

INTERPRETER = ("the interpreter",)
SYSTEM_COMPILER = ("cc, once for each PE",)


@dataclass(frozen=True)
class Run:
    build: tuple[str, ...]  # mplc's options, or one of the two oracles
    shape: Shape
    threads: int = 1

    def __str__(self) -> str:
        return "{} on {}x{}, threads {}".format(" ".join(self.build), *self.shape, self.threads)


Trial = tuple[Run, Run]  # the first must print what the second does


@functools.cache
def instruction_sets() -> list[str]:
    with Workshop() as workshop:
        if workshop.run("cc", "-dumpmachine").startswith("aarch64"):
            return ["armv8-a"]
        macros = workshop.run("cc", "-march=native", "-dM", "-E", "-x", "c", "-")
    return ["x86-64", "x86-64-v3" if "__AVX2__" in macros else "x86-64", "native", "native"]


def plan(batch: int) -> list[Trial]:
    """Nearly all the time goes to compiling, so only every third batch has a second build."""
    choose = random.Random(batch).choice
    tiny, small, large = choose(TINY), choose(SMALL), choose(LARGE)
    first = ("-O2", f"-march={choose(instruction_sets())}")
    threaded = Run(first, large, choose([2, 3, 4]))
    trials = [
        (Run(first, tiny), Run(INTERPRETER, tiny)),
        (Run(first, tiny), Run(SYSTEM_COMPILER, tiny)),
        (Run(first, small), Run(INTERPRETER, small)),
        (Run(first, small, 2), Run(INTERPRETER, small)),
        (threaded, Run(first, large)),
    ]
    if batch % 3 == 0:
        level, fixed = choose([("-O0", None), ("-O1", small), ("-O2", small), ("-O3", large)])
        second = (level, f"-march={choose(instruction_sets())}")
        second += ("--shape={}x{}".format(*fixed),) if fixed else ()
        trials += [(Run(second, small), Run(INTERPRETER, small))] * (fixed != large)
        trials += [(Run(second, large), threaded)] * (fixed != small)
    return trials


def plan_for(backend: Backend, batch: int) -> list[Trial]:
    """One build for the back end, as a device compiles each kernel again."""
    choose = random.Random(batch).choice
    tiny, small, large = choose(TINY), choose(SMALL), choose(LARGE)
    build = ("-O0" if batch % 10 == 5 else "-O2", backend.flag)
    trials = [(Run(build, shape), Run(INTERPRETER, shape)) for shape in (tiny, small)]
    return trials + [(Run(build, large, choose([1, 2])), Run(("-O2",), large))] * (not backend.is_slow)


def source(programs: list[t.Program]) -> str:
    # The table keeps the programs from being inlined into one large function.
    table = ", ".join(program.main.signature.name for program in programs)
    return f"""#include "prelude.h"

{"".join(map(str, programs))}
void (*volatile programs[])(void) = {{{table}}};

int main(void)
{{
    for (int i = 0; i < {len(programs)}; i++) {{
        programs[i]();
        puts("end");
    }}
}}
"""


def by_seed(programs: list[t.Program], output: str) -> Outputs:
    parts = output.split("end\n")
    if len(parts) != len(programs) + 1:
        raise Failure("the output is cut short", output[-500:])
    return {program.seed: part.splitlines() for program, part in zip(programs, parts)}


def merge_pes(lines: tuple[str, ...]) -> str:
    """Makes one line of MPL's output from the same line of each PE's run as C."""
    label, _, _ = lines[0].partition(":")
    if not label.startswith("each "):
        return lines[0]
    return label.removeprefix("each ") + ":" + "".join(line.partition(":")[2] for line in lines)


class Batch:
    def __init__(self, campaign: Campaign, programs: list[t.Program], workshop: Workshop) -> None:
        self.mplc, self.backend = campaign.mplc, campaign.backend
        self.programs, self.workshop = programs, workshop
        self.executable = functools.cache(self.build)
        self.outputs = functools.cache(self.run)
        workshop.write("prelude.h", PRELUDE)
        workshop.write("program.m", source(programs))

    def build(self, options: tuple[str, ...]) -> str:
        name = "./program" + "".join(options)
        is_slow = self.backend is not None and self.backend.is_slow  # a marathon would take it minutes
        fused = ["-DFUSED"] * ("-O0" not in options and not is_slow)
        self.workshop.run(self.mplc, *options, *fused, "-w", "program.m", "-o", name)
        return name

    def run_as_c(self, width: int, height: int) -> Outputs:
        programs = [program for program in self.programs if program.pe_local]
        if not programs:
            return {}
        self.workshop.write("local.c", source(programs))
        self.workshop.run("cc", "-w", "-fwrapv", "local.c", "-lm", "-o", "local")
        outputs = [
            self.workshop.run("./local", PE=f"{pe} of {width}x{height}").splitlines()
            for pe in range(width * height)
        ]
        return by_seed(programs, "".join(f"{merge_pes(lines)}\n" for lines in zip(*outputs)))

    def run(self, run: Run) -> Outputs:
        if run.build == INTERPRETER:
            return {program.seed: interpret(program, run.shape) for program in self.programs}
        if run.build == SYSTEM_COMPILER:
            return self.run_as_c(*run.shape)
        settings = {"MPL_SHAPE": "{}x{}".format(*run.shape), "MPL_THREADS": str(run.threads)}
        settings |= {"MPL_SPLIT": "always"} if run.threads > 1 else {}
        program = self.executable(run.build)
        if self.backend and self.backend.flag in run.build:
            return by_seed(self.programs, self.backend.run(self.workshop, program, **settings))
        return by_seed(self.programs, self.workshop.run(program, **settings))

    def failure(self, trial: Trial) -> Failure | None:
        seed = None
        try:
            got, want = map(self.outputs, trial)
            for seed, lines in want.items():
                compare(got[seed], lines, "{}, against {}".format(*trial))
        except Failure as failure:
            failure.seed = seed
            return failure
        return None


def save_reduced(campaign: Campaign, program: t.Program, trial: Trial, kind: str) -> None:
    def still_fails() -> bool:
        with Workshop() as workshop:
            failure = Batch(campaign, [program], workshop).failure(trial)
        return failure is not None and failure.kind == kind

    shape = trial[0].shape
    reduce(program, SMALL[0] if shape in LARGE else shape, still_fails)
    with Workshop() as workshop:
        failure = Batch(campaign, [program], workshop).failure(trial)
        failure = failure or Failure(kind, "The reduced program fails only at times.")
        campaign.fail(range(program.seed, program.seed + 1), failure, workshop)


def check(campaign: Campaign, seeds: range) -> None:
    programs = [generate(seed) for seed in seeds]
    with Workshop() as workshop:
        batch = Batch(campaign, programs, workshop)
        number = seeds.start // BATCH
        for trial in plan_for(campaign.backend, number) if campaign.backend else plan(number):
            failure = batch.failure(trial)
            if failure and campaign.reduces and len(programs) == 1:
                return save_reduced(campaign, programs[0], trial, failure.kind)
            if failure:
                return campaign.blame(seeds, check, failure, workshop)
    campaign.passed += len(programs)
