"""lit's settings. A test is a .m, .ir or .test file with RUN lines, outside any folder named Inputs."""
import os
import platform
import shlex
import sys

import lit.formats

here = os.path.dirname(os.path.abspath(__file__))
root = os.path.dirname(os.path.dirname(here))
tools = os.path.join(root, "tests", "tools")
build = lit_config.params.get("build", os.path.join(root, "build"))
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-19")

config.name = "mplc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".m", ".ir", ".test"]
config.excludes = ["Inputs", "include"]
config.test_source_root = here
config.test_exec_root = os.path.join(build, "tests", "lit")

# LLVM's folder brings FileCheck, not, count and split-file.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), os.path.join(llvm, "bin"), os.path.join(tools, "launchers"),
     os.environ["PATH"]])

# PoCL then compiles a kernel once, and not for each size of launch. Caches stay in the build folder.
config.environment |= {"POCL_WORK_GROUP_SPECIALIZATION": "0", "POCL_WORK_GROUP_METHOD": "loops", "MPL_DEVICE": "0",
                       "XDG_CACHE_HOME": os.path.join(build, "tests", "cache")}
config.environment |= {name: value for name, value in os.environ.items()
                       if name.startswith(("MPL_DEVICE", "MPIRUN", "OCL_ICD_", "POCL_"))}

mplc = os.path.join(build, "bin", "mplc")
if "backend" in lit_config.params:
    sys.dont_write_bytecode = True
    sys.path.append(tools)
    import elsewhere
    mplc = elsewhere.configure(config, lit_config, mplc)

# "UNSUPPORTED: sanitizers" marks a test with no room for their shadow memory, as under ulimit or qemu.
if lit_config.params.get("instrument") in ("sanitize", "races"):
    config.available_features.add("sanitizers")


def tool(name):
    return [sys.executable, os.path.join(tools, name), mplc]


# Every preprocessor that a test starts finds check.h.
config.environment["CPATH"] = os.path.join(here, "include")

# -Dmarch=CPU tests code for another processor, and -Dcross=1 a cross compiler.
config.environment["MPLC_MARCH"] = lit_config.params.get("march", "")
config.available_features.add("cross" if "cross" in lit_config.params else platform.machine())

config.substitutions += [(name, shlex.join(words)) for name, words in {
    "%mplc": [mplc],
    "%cc": ["cc"],
    "%make": ["make", "-s", "-o", "all", "-C", root, f"BUILD={os.path.relpath(build, root)}"],
    "%python": [sys.executable],
    "%with-package": ["env", f"PYTHONPATH={build}/lib/python3/dist-packages", sys.executable],
    "%everywhere": tool("everywhere.py"),
    "%verify": tool("verify.py"),
    "%root": [root],
    "%build": [build],
}.items()]
