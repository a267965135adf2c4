"""Usage: limits.py MPLC SCRATCH_FILE"""
import subprocess
import sys
from pathlib import Path

DEEP = "nested more than 4096 levels deep"
CONTROL = "nested more than 256 deep"


def body(text):
    return f"plural int v; int n;\nvoid f(void) {{\n{text}\n}}\n"


def doubling(levels):
    return "union u0 { int m; };" + "".join(
        f"union u{i + 1} {{ union u{i} a, b; }};" for i in range(levels))


# A program of any size, a size that passes, one that does not, and the message for that.
CASES = [
    (lambda n: body("{" * n + "}" * n), 4000, 100_000, DEEP),
    (lambda n: body("n = " + "(" * n + "1" + ")" * n + ";"), 4000, 100_000, DEEP),
    (lambda n: body("v = v" + " + v" * n + ";"), 4000, 4096, DEEP),
    (lambda n: body("v = " + "- " * n + "v;"), 4000, 100_000, DEEP),
    (lambda n: body("if (n) n++; else " * n + ";"), 4000, 4096, DEEP),
    (lambda n: "int x = " + "{" * n + "1" + "}" * n + ";", 4000, 100_000, DEEP),
    (lambda n: "int " + "*" * n + "p;", 4096, 4097, DEEP),
    (lambda n: "extern int a" + "[1]" * n + ";", 4096, 4097, DEEP),
    (lambda n: "struct {" * n + "int m;" + "} m;" * n, 4000, 4097, DEEP),
    (lambda n: body("if (v) " * n + "v++;"), 256, 257, CONTROL),
    (lambda n: body("while (n) " * n + "n--;"), 256, 257, CONTROL),
    (lambda n: body("v = " + "xnetE[1]." * n + "v;"), 256, 257, CONTROL),
    (doubling, 18, 19, "to more than 1048576"),
    (lambda n: "int x = _Generic(0" + "".join(f", char(*)[{i}]: 0" for i in range(1, n))
     + ", int: 1);", 1024, 1025, "more than 1024 choices"),
    (lambda n: f"char a[] = {{[1 ... {n}] = 1}};", 100_000, 1 << 23, "more than 4194304 values"),
    (lambda n: f"char a[{n}] = {{1}};", 1 << 20, (1 << 31) + 1, "cannot exceed 2 GiB"),
    (lambda n: f"plural char a[{n}];", 1 << 47, (1 << 47) + 1, "larger than any address space"),
]


def main(mplc, path):
    for program, passing, failing, message in CASES:
        Path(path).write_text(program(passing))
        subprocess.run([mplc, "-O0", "--emit=ir", path], check=True, stdout=subprocess.DEVNULL)
        Path(path).write_text(program(failing))
        run = subprocess.run([mplc, "-fsyntax-only", path], stderr=subprocess.PIPE, text=True)
        if run.returncode != 1 or run.stderr.count("error:") != 1 or message not in run.stderr:
            sys.exit(f"{program(2)}\nat {failing}, status {run.returncode}: {run.stderr[:1000]}")


main(*sys.argv[1:])
