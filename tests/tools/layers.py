"""Usage: layers.py ROOT

Checks that each folder of the compiler and the runtime includes only what lies before it.
"""
import re
import sys
from pathlib import Path

# A folder may use itself and those on its left. Any may use the contracts between compiled code and
# the runtime: each abi.h, and the headers at the top of runtime/.
LAYERS = {
    "compiler": ["support", "syntax", "sema", "ir", "passes", "llvm", "driver"],
    "runtime": ["include", "machine", "threads", "loader", "check", "library", "profile"],
}
INCLUDE = re.compile(r'^#include ([<"])(.*?)[>"]', re.MULTILINE)


def faults(root):
    for part, layers in LAYERS.items():
        for path in sorted(root.glob(f"{part}/*/**/*.[chlmy]")):
            name = path.relative_to(root)
            own = name.parts[1]
            if own not in layers:
                yield f"{name}: the folder has no place in layers.py"
                continue
            for quote, header in INCLUDE.findall(path.read_text()):
                folder = header.split("/")[0]
                if quote == "<":
                    is_allowed = folder != "llvm-c" or (part, own) == ("compiler", "llvm")
                elif folder == "runtime":
                    is_allowed = header.count("/") == 1 or header.endswith("/abi.h")
                else:
                    is_allowed = "/" not in header or folder in layers[:layers.index(own) + 1]
                if not is_allowed:
                    yield f"{name} may not include {header}"


sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
