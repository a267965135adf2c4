"""What goes wrong, other than an argument."""
from __future__ import annotations


class CompileError(Exception):
    """mplc refused the source. `diagnostics` is what it printed."""

    def __init__(self, diagnostics: str) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the package's own frames."""
        return self.diagnostics.splitlines()


class CompileWarning(UserWarning):
    """What mplc printed about source that it accepted."""


class Fault(RuntimeError):
    """A run-time error ended a call. `file`, `line` and `pe` are None where it has none."""

    def __init__(self, message: str, file: str | None = None, line: int | None = None,
                 pe: int | None = None) -> None:
        super().__init__(message, file, line, pe)
        self.message, self.file, self.line, self.pe = message, file, line, pe

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.file else self.message
