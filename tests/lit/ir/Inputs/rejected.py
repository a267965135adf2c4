"""Usage: rejected.py MPLC CASES SCRATCH

Each paragraph of CASES but the first is a file of IR, with `# error: text` on the line at fault.
"""
import subprocess
import sys
from pathlib import Path


def main(mplc, cases, scratch):
    for case in Path(cases).read_text().split("\n\n")[1:]:
        Path(scratch).write_text(case)
        before, _, after = case.partition("# error: ")
        line, message = before.count("\n") + 1, after.partition("\n")[0]
        run = subprocess.run([mplc, "--emit=ir", scratch], capture_output=True, text=True)
        first = run.stderr.partition("\n")[0]
        if run.returncode != 1 or not first.startswith(f"{scratch}:{line}:") or message not in first:
            sys.exit(f"{case}\nstatus {run.returncode}: {run.stderr}")


main(*sys.argv[1:])
