"""Sets lit up for another back end: -Dbackend=NAME [-Dlauncher=COMMAND] [-Dmost_pes=N]."""
import os
from pathlib import Path

import lit.formats
import lit.Test

LEFT_OUT = Path(__file__).resolve().parents[1] / "lit" / "left-out.txt"


def left_out(names):
    """The reason for each test that one of these back ends or launchers leaves out."""
    rows = (line.split(maxsplit=2) for line in LEFT_OUT.read_text().splitlines()
            if line and not line.startswith("#"))
    return {test: reason for name, test, reason in rows if name in names}


class TestsBut(lit.formats.ShTest):
    def __init__(self, reasons):
        super().__init__(execute_external=True)
        self.reasons = reasons

    def execute(self, test, lit_config):
        if reason := self.reasons.get("/".join(test.path_in_suite)):
            return lit.Test.Result(lit.Test.UNSUPPORTED, reason)
        return super().execute(test, lit_config)


def configure(config, lit_config, mplc):
    """Returns the command that stands in for mplc."""
    backend, launcher = lit_config.params["backend"], lit_config.params.get("launcher", "")
    reasons = left_out([backend, *launcher.split()[:1]])
    for test, reason in reasons.items():
        lit_config.note(f"left out: {test}. {reason}")
    config.test_format = TestsBut(reasons)
    config.test_exec_root += f"-{backend}"
    config.available_features.add(backend)
    config.environment |= {
        "TEST_MPLC": mplc, "TEST_BACKEND": backend, "TEST_LAUNCHER": launcher,
        "TEST_MOST_PES": lit_config.params.get("most_pes", ""),
        "TEST_THREADS": "1" if backend == "gpu" else "",
    }
    return os.path.join(os.path.dirname(__file__), "mplc-elsewhere")
