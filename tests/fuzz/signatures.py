"""Calls functions of random signatures between mplc's code and the system compiler's.

One source file holds a callee and a caller for each signature. Both compilers compile it, under
different names, and each side's callers call the other side's callees. Every scalar that crosses
has a value of its own, which the receiver checks.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

from harness import Campaign, Failure, Workshop

BATCH = 50

# A constant of each type, from a small number.
SCALARS = {
    "_Bool": "{} % 2",
    "signed char": "-({} % 128)",
    "unsigned char": "255 - {} % 100",
    "short": "-{}",
    "unsigned short": "65535 - {}",
    "int": "-{} * 65537",
    "unsigned": "4294967295u - {}",
    "long": "-{} * 4294967311L",
    "void *": "(void *)({} * 8589934609L)",
    "float": "{}.25f",
    "double": "{}.1",
    "long double": "{}.1L",
}
PROMOTED = ["int", "unsigned", "long", "void *", "double", "double", "long double"]

PRELUDE = """\
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _MPL
#define OURS(name) mplc_##name
#define THEIRS(name) cc_##name
#else
#define OURS(name) cc_##name
#define THEIRS(name) mplc_##name
#endif
static void fail(const char *function, const char *what)
{
    fprintf(stderr, "wrong value\\n%s: %s\\n", function, what);
    exit(1);
}
#define EXPECT(what, value) if ((what) != (value)) fail(__func__, #what)
"""


@dataclass
class Type:
    name: str
    leaves: list[tuple[str, str]]  # the way to each scalar that holds a value, and its constant


class Signature:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.definitions: list[str] = []
        self.numbers = 0
        # Few kinds of scalar at a time, so that one class of register often runs out.
        self.scalars = self.random.sample([*SCALARS, "float", "float", "double"], 3)
        self.result = self.type(self.scalars, 2)
        self.named = [self.type(self.scalars, 2) for _ in range(self.random.randint(1, 10))]
        unnamed = self.random.choice([0, 0, 0, 2, 5, 10])
        if unnamed:
            self.named.append(self.type(PROMOTED, 1))  # va_start needs a promoted type
        self.unnamed = [self.type(PROMOTED, 2) for _ in range(unnamed)]

    def type(self, scalars: list[str], depth: int) -> Type:
        if depth == 0 or self.random.random() < (0.45 if depth == 2 else 0.8):
            name = self.random.choice(scalars)
            return Type(name, [("", SCALARS[name])])
        members = [self.member(f"m{i}", depth) for i in range(self.random.choice([1, 2, 2, 3, 4]))]
        keyword = self.random.choice(["struct", "struct", "struct", "union"])
        attribute = self.random.choice([""] * 14 + ["packed", "aligned(16)"])
        name = f"{keyword} t{self.seed}_{len(self.definitions)}"
        body = " ".join(member.name for member in members)
        self.definitions.append(f"{name} {{ {body} }} __attribute__(({attribute}));")
        valued = [self.random.choice(members)] if keyword == "union" else members
        return Type(name, [leaf for member in valued for leaf in member.leaves])

    def member(self, name: str, depth: int) -> Type:
        """A member's declaration, and its leaves."""
        if self.random.random() < 0.1:
            bits = self.random.choice([1, 3, 8, 13, 30])
            return Type(f"unsigned {name} : {bits};", [(f".{name}", f"{{}} % {1 << bits}")])
        type = self.type(self.scalars, depth - 1)
        length = self.random.choice([0, 0, 0, 0, 1, 2, 3])
        ways = [f".{name}[{i}]" for i in range(length)] or [f".{name}"]
        leaves = [(way + rest, constant) for way in ways for rest, constant in type.leaves]
        return Type(f"{type.name} {name}{f'[{length}]' if length else ''};", leaves)

    def transfer(self, type: Type, name: str) -> tuple[str, str]:
        """The sender's code that makes a value, and the receiver's that checks it."""
        send, check = f"    static {type.name} {name};\n", ""
        for way, constant in type.leaves:
            self.numbers += 1
            value = constant.format(self.numbers)
            send += f"    {name}{way} = {value};\n"
            check += f"    EXPECT({name}{way}, {value});\n"
        return send, check

    def source(self) -> str:
        names = [f"a{i}" for i in range(len(self.named + self.unnamed))]
        parameters = ", ".join(f"{type.name} {name}" for type, name in zip(self.named, names))
        parameters += ", ..." if self.unnamed else ""
        caller = callee = ""
        if self.unnamed:
            callee = f"    va_list rest;\n    va_start(rest, {names[len(self.named) - 1]});\n"
            for type, name in zip(self.unnamed, names[len(self.named) :]):
                callee += f"    {type.name} {name} = va_arg(rest, {type.name});\n"
            callee += "    va_end(rest);\n"
        for type, name in zip(self.named + self.unnamed, names):
            send, check = self.transfer(type, name)
            caller, callee = caller + send, callee + check
        send, check = self.transfer(self.result, "r")
        result, function = self.result.name, f"callee_{self.seed}"
        return "\n".join([
            *self.definitions,
            f"{result} THEIRS({function})({parameters});",
            f"{result} OURS({function})({parameters})\n{{\n{callee}{send}    return r;\n}}",
            f"void OURS(caller_{self.seed})(void)\n{{\n{caller}"
            f"    {result} r = THEIRS({function})({', '.join(names)});\n{check}}}\n",
        ])  # fmt: skip


def check_seeds(mplc: str, seeds: range, workshop: Workshop) -> None:
    callers = [f"{side}_caller_{seed}" for seed in seeds for side in ("cc", "mplc")]
    main = "".join(f"    void {caller}(void);\n    {caller}();\n" for caller in callers)
    source = "".join(Signature(seed).source() for seed in seeds)
    source += f"#ifndef _MPL\nint main(void)\n{{\n{main}}}\n#endif\n"
    workshop.write("calls.m", PRELUDE + source)
    workshop.run("cc", "-w", "-c", "-x", "c", "calls.m", "-o", "theirs.o")
    level = "-O2" if seeds.start // BATCH % 2 else "-O0"
    workshop.run(mplc, level, "-w", "calls.m", "theirs.o", "-o", "calls")
    workshop.run("./calls")


def check(campaign: Campaign, seeds: range) -> None:
    with Workshop() as workshop:
        try:
            check_seeds(campaign.mplc, seeds, workshop)
            campaign.passed += len(seeds)
        except Failure as failure:
            campaign.blame(seeds, check, failure, workshop)
