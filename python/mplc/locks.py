"""Locks that a forked child finds open, as the threads that held them are not there."""
import os
import threading
import weakref


class Guarded:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        everything.add(self)


everything: "weakref.WeakSet[Guarded]" = weakref.WeakSet()


def reopen() -> None:
    for guarded in everything:
        guarded._lock = threading.RLock()


os.register_at_fork(after_in_child=reopen)
