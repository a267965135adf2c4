"""Usage: manual.py rules MANUAL TESTS | manual.py examples MANUAL MPLC

Checks that the rules in the folder MANUAL are numbered in order, are marked with their origin and
are named by a test under TESTS, or that the manual's examples print what it says.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

NUMBER = r"\d+\.\d+\.\d+"
RULE = re.compile(rf"^\*\*({NUMBER})\*\* (\[MasPar\]|\[mplc\])?", re.MULTILINE)
CITATION = re.compile(rf"\bRules? {NUMBER}(?:(?:,| and) {NUMBER})*")
EXAMPLE = re.compile(r"^```mpl\n(.*?)^```\n(?:\n```output\n(.*?)^```)?", re.MULTILINE | re.DOTALL)


def successors(number: str) -> list[str]:
    chapter, section, rule = map(int, number.split("."))
    return [f"{chapter}.{section}.{rule + 1}", f"{chapter}.{section + 1}.1"]


def check_rules(pages: list[Path], tests: str) -> Iterator[str]:
    text = "".join(path.read_text() for path in Path(tests).glob("*.*") if path.stem != "manual")
    named = set(re.findall(NUMBER, " ".join(CITATION.findall(text))))
    for page in pages:
        expected: list[str] = []
        for number, mark in RULE.findall(page.read_text()):
            if expected and number not in expected:
                yield f"{page.name}: rule {number} is out of order"
            if not mark:
                yield f"{page.name}: rule {number} is marked neither [MasPar] nor [mplc]"
            if number not in named:
                yield f"{page.name}: no test names rule {number}"
            named.discard(number)
            expected = successors(number)
    yield from (f"a test names rule {number}, which does not exist" for number in sorted(named))


def check_examples(pages: list[Path], mplc: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "example.m")
        for page in pages:
            for index, (program, output) in enumerate(EXAMPLE.findall(page.read_text()), 1):
                source.write_text(program)
                run = subprocess.run([mplc, "run", source], env=os.environ | {"MPL_SHAPE": "4x2"},
                                     capture_output=True, text=True)  # fmt: skip
                if run.returncode != 0 or run.stdout != output or not output:
                    yield f"{page.name}: example {index} printed:\n{run.stdout}{run.stderr}"


def main() -> str | None:
    what, manual, subject = sys.argv[1:]
    pages = sorted(Path(manual).glob("*.md"))
    check = {"rules": check_rules, "examples": check_examples}[what]
    return "\n".join(check(pages, subject) if pages else [f"{manual} has no pages"]) or None


sys.exit(main())
