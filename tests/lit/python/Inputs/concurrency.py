import multiprocessing
import os
import signal
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import mplc
import numpy as np
from numpy.testing import assert_array_equal

# flags[0] says that a call has begun, and flags[1] lets it end.
lib = mplc.compile("""
visible plural int east(plural int v, int steps) { while (steps--) v = xnetE[1].v; return v; }
visible plural int divide(plural int by) { return 1 / by; }
visible void count(plural int *n) { ++*n; }

visible plural int kernels(volatile int *flags, plural int v)
{
    for (flags[0] = 1; !flags[1];)
        v += xnetE[1].v;
    return v;
}

visible plural unsigned one_kernel(volatile int *flags, plural unsigned v)
{
    flags[0] = 1;
    while (v != 1)
        v *= 2;
    return v;
}

visible void singular(volatile int *flags, plural int v) { for (flags[0] = 1; !flags[1];) continue; }
""")
grid = np.arange(200 * 300).reshape(200, 300)


def when_begun(flags, action):
    def wait():
        while not flags[0]:
            time.sleep(0.001)
        action()
    threading.Thread(target=wait, daemon=True).start()


class Held:
    """A call that runs in another thread until the end of a `with`."""

    def __init__(self, value):
        self.flags, begun = np.zeros(2, np.intc), threading.Event()
        self.thread = threading.Thread(target=lib.kernels, args=(self.flags, value))
        when_begun(self.flags, begun.set)
        self.thread.start()
        begun.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.flags[1] = 1
        self.thread.join()


class Threads(unittest.TestCase):
    def test_calls_run_beside_python_and_each_other(self):
        with Held(grid):
            assert_array_equal(lib.east(grid, 2), np.roll(grid, -2, 1))

    def test_many_shapes(self):
        grids = [grid[:5 + i % 23, :90 - i % 23] + i for i in range(200)]
        with ThreadPoolExecutor(4) as pool:
            for got, given in zip(pool.map(lambda each: lib.east(each, 30), grids), grids):
                assert_array_equal(got, np.roll(given, -30, 1))

    def test_turns_at_one_array(self):
        field = mplc.Array(30, 20).zeros(np.intc)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lib.count, [field] * 500))
        assert_array_equal(field.get(), 500)


class Processes(unittest.TestCase):
    def test_pools(self):
        for method in ["fork", "spawn"]:
            with Held(grid), multiprocessing.get_context(method).Pool(1) as pool:
                assert_array_equal(pool.apply(lib.east, (grid, 50)), np.roll(grid, -50, 1))
                with self.assertRaises(mplc.Fault) as caught:
                    pool.apply(lib.divide, ([[1, 1, 0]],))
                self.assertEqual((caught.exception.file, caught.exception.line, caught.exception.pe), ("<text>", 3, 2))

    def test_a_child_uses_the_array_that_was_busy(self):
        array = mplc.Array(300, 200)
        field = array.zeros(np.intc)
        lib.count(field)
        with Held(array.field(grid)):
            child = os.fork()
            if not child:
                try:
                    lib.count(field)
                    os._exit(7 if (field.get() == 2).all() else 1)
                finally:
                    os._exit(1)
            self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 7)
        assert_array_equal(field.get(), 1)


class Interrupts(unittest.TestCase):
    def interrupt(self, function, action, exception):
        flags = np.zeros(2, np.intc)
        when_begun(flags, action)
        self.assertRaises(exception, function, flags, 0)
        assert_array_equal(lib.east(grid, 1), np.roll(grid, -1, 1))

    def control_c(self):
        os.kill(os.getpid(), signal.SIGINT)

    def test_control_c(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with mplc.Array(300, 200):
            for function in [lib.kernels, lib.one_kernel, lib.singular]:
                self.interrupt(function, self.control_c, KeyboardInterrupt)

    def test_the_programs_own_handler(self):
        seen = []
        signal.signal(signal.SIGINT, lambda *_: seen.append(1))
        self.interrupt(lib.kernels, self.control_c, mplc.Fault)
        self.assertEqual(seen, [1])

    def test_from_another_thread(self):
        with mplc.Array(300, 200) as array:
            self.interrupt(lib.kernels, array.interrupt, mplc.Fault)


if __name__ == "__main__":
    signal.alarm(300)  # a failure here is often a hang
    unittest.main()
