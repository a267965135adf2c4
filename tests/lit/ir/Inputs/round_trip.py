"""Usage: round_trip.py MPLC FOLDER [FLAG...] SOURCE...

At each stage, the text of the IR must read back as itself. And the passes must make the same of that
text as they do of the module that it was printed from, so it leaves out nothing that they look at.
"""
import re
import subprocess
import sys
from pathlib import Path

SIMPLIFY = "tidy,forward,tidy,dead"
STEPS = [
    "internalize",
    f"promote,{SIMPLIFY},inline,prune,promote,{SIMPLIFY},induction,{SIMPLIFY}",
    f"unroll,{SIMPLIFY},promote-statics,positions,{SIMPLIFY},narrow,routes,tables,distances,{SIMPLIFY}",
    "addresses,scopes,all-active,blends",
    "masks,systolic,sweep,tidy,copies,trees,regions,sweep,tidy,recompute,early-starts",
    "fuse,guards",
    "describe,tile-memory",
    "storage,rows,batches,streams",
]


def renumbered(text):
    """The bodies of the functions, with what they name numbered in the order of its first use."""
    def body(function):
        numbers = {}
        return re.sub(r'@[\w.]+|[%$][\w.]+', lambda name: numbers.setdefault(
            name[0], f"{name[0][0]}{len(numbers)}"), re.sub(r"^[\w.]+", "", function))
    return [body(function) for function in re.split(r"^function ", text, flags=re.M)[1:]]


def main(mplc, folder, *words):
    flags = [word for word in words if word.startswith("-")]

    def emit(path, *more):
        return subprocess.run([mplc, "--emit=ir", *flags, *more, path], check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    def compare(left, right, complaint, view=str):
        if view(left) != view(right):
            Path(folder, "left").write_text(left)
            Path(folder, "right").write_text(right)
            sys.exit(f"{complaint}: compare left and right in {folder}")

    Path(folder).mkdir(exist_ok=True)
    saved = Path(folder, "saved.ir")
    for source in (word for word in words if word not in flags):
        for count, step in enumerate(STEPS, 1):
            text = emit(source, "--passes=" + ",".join(STEPS[:count]))
            if count > 1:
                compare(text, emit(saved, f"--passes={step}"),
                        f"{source}: {step} went another way from the text", renumbered)
            saved.write_text(text)
            compare(text, emit(saved), f"{source}: the text after {step} changed")
        saved.write_text(text := emit(source))
        compare(text, emit(saved), f"{source}: the final text changed")


main(*sys.argv[1:])
