"""Usage: layers.py ROOT

Checks that each folder of the compiler and the runtime includes only what lies before it, and that
none of them, nor of the benchmark, has grown too large.
"""
import re
import sys
from collections import Counter
from pathlib import Path

# A folder may use those in its own entry and in earlier ones. Any may use the contracts between
# compiled code and the runtime, in runtime/abi.
LAYERS = {
    "compiler": [
        "support",
        "ir ir/text",
        "syntax",
        "sema/types",
        "sema sema/declare sema/expr sema/stmt sema/lint",
        "lower lower/instrument",
        "analysis",
        "passes passes/plural passes/masked passes/closed passes/kernels passes/profile",
        "opencl",
        "llvm llvm/x86 llvm/abi llvm/debug llvm/acu llvm/kernel",
        "driver driver/files",
    ],
    "runtime": [
        "abi",
        "include include/mpl",
        "host",
        "array",
        "schedule",
        "backends/threads",
        "backends/remote",
        "backends/opencl backends/opencl/device",
        "backends/mpi backends/mpi/kernels backends/mpi/collectives",
        "loader",
        "check",
        "library library/mpl library/collective library/io",
        "profile",
    ],
}
# The IR and the front end know nothing of each other. Lowering joins them.
FRONT_END = ("syntax", "sema")
MOST_FILES = 30
# Outside a back end, PE memory is reached through the table in its backend.h, and in no other way.
PLANE_ADDRESS = re.compile(r"(machine(\(\))?(\.|->))memory\b")
INCLUDE = re.compile(r'^#include ([<"])(.*?)[>"]', re.MULTILINE)


def faults(root):
    for part, layers in LAYERS.items():
        ranks = {folder: rank for rank, entry in enumerate(layers) for folder in entry.split()}
        for path in sorted(root.glob(f"{part}/*/**/*.[chlmy]")):
            name = path.relative_to(root)
            own = str(path.parent.relative_to(root / part))
            if own not in ranks:
                yield f"{name}: the folder has no place in layers.py"
                continue
            for quote, header in INCLUDE.findall(path.read_text()):
                folder = header.rpartition("/")[0]
                if quote == "<":
                    is_allowed = not folder.startswith("llvm-c") or own.startswith("llvm")
                elif header.startswith("runtime/"):
                    is_allowed = folder == "runtime/abi"
                elif folder.startswith("backends/") and not own.startswith("backends/"):
                    is_allowed = False
                else:
                    is_allowed = not folder or ranks.get(folder, len(layers)) <= ranks[own]
                if not is_allowed or (own.startswith(FRONT_END) and header.startswith("ir/")):
                    yield f"{name} may not include {header}"
            if part == "runtime" and not own.startswith("backends/"):
                if PLANE_ADDRESS.search(path.read_text()):
                    yield f"{name} may not take the address of PE memory"
    files = (path for part in [*LAYERS, "tests/bench"] for path in root.glob(f"{part}/**/*"))
    for folder, count in Counter(path.parent for path in files if path.is_file()).items():
        if count > MOST_FILES:
            yield f"{folder.relative_to(root)} has {count} files"


sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
