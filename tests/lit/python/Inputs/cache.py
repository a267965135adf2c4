import os
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import mplc

CACHE = Path("cache").resolve()
os.environ["MPLC_CACHE"] = str(CACHE)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def without_compiling():
    return mock.patch("subprocess.run", side_effect=AssertionError("it compiled"))


class Cache(unittest.TestCase):
    def test_content_decides(self):
        source, header = "l'été #1/a $b.m", "l'été #1/n $#.h"
        text = b'\xef\xbb\xbf/* \xe9 */\r\n#include "n $#.h"\r\nvisible int f(void) { return N + M; }\r\n'
        write(source, text), write(header, "#define N 1")
        first = mplc.load(source, flags=["-DM=10"])
        write(source, text), write(header, "#define N 1")
        with without_compiling():
            self.assertIs(mplc.load(Path(source), flags=["-DM=10"]), first)

        times = os.stat(header)
        write(header, "#define N 2")
        os.utime(header, ns=(times.st_atime_ns, times.st_mtime_ns))
        self.assertEqual(mplc.load(source, flags=["-DM=10"]).f(), 12)
        self.assertEqual(mplc.load(source, flags=["-DM=20"]).f(), 22)
        write(source, text.replace(b"+", b"*"))
        self.assertEqual(mplc.load(source, flags=["-DM=20"]).f(), 40)
        self.assertEqual(first.f(), 11)

    def test_an_archive_counts(self):
        write("calls.m", "int n(void); visible int f(void) { return n(); }")
        write("more.m", "visible int g(void) { return 9; }")
        for value in [1, 2]:
            write("n.c", f"int n(void) {{ return {value}; }}")
            subprocess.run("cc -c n.c && ar rcs libn.a n.o", shell=True, check=True)
            lib = mplc.load("calls.m", "more.m", flags=["-L.", "-ln"])
            self.assertEqual((lib.f(), lib.g()), (value, 9))

    def test_a_damaged_library_is_built_again(self):
        write("three.h", "#define THREE 3")
        script = r'''import mplc; print("a"); mplc.compile("""#include <stdio.h>\n#include "three.h"
            visible void f(void) { printf("%d", THREE); }""").f(); print("b")'''
        for _ in range(2):
            output = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "MPLC_CACHE": "own"})
            self.assertEqual(output, b"a\n3b\n")
            self.assertTrue([os.truncate(library, 5000) for library in Path("own").glob("*.so")])

    def test_a_runtime_that_cannot_start(self):
        script = "import mplc\ntry: mplc.compile('')\nexcept mplc.Fault as fault: print(fault)"
        output = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "MPL_SHAPE": "wide"})
        self.assertRegex(output, b"^MPL_SHAPE is 'wide'")

    def test_old_files_go(self):
        old, foreign = CACHE / f"{'0' * 32}.so", CACHE / "mine.so"
        for path in [old, foreign]:
            write(path, "")
            os.utime(path, (0, 0))
        text = "visible int f(void) { int unused; return 4; }"
        with self.assertWarnsRegex(mplc.CompileWarning, "^<text>:1:.*unused"):
            mplc.compile(text, flags=["-Wall"])
        self.assertEqual((old.exists(), foreign.exists()), (False, True))
        with without_compiling(), self.assertWarns(mplc.CompileWarning):
            self.assertEqual(mplc.compile(text, flags=["-Wall"]).f(), 4)

    def test_no_place_for_a_cache(self):
        with mock.patch.dict(os.environ, MPLC_CACHE="/dev/null/cache"):
            self.assertEqual(mplc.compile("visible int f(void) { return 5; }").f(), 5)


class Errors(unittest.TestCase):
    def test_source(self):
        with self.assertRaises(mplc.CompileError) as caught:
            mplc.compile("\nvisible int f(void) { return iproc; }")
        self.assertRegex(caught.exception.diagnostics, r"^<text>:2:\d+: error: .*plural.*\n.*return iproc")
        self.assertRaisesRegex(mplc.CompileError, "undefined reference to .absent", mplc.compile,
                               "int absent(void); visible int f(void) { return absent(); }")

    def test_requests(self):
        self.assertRaisesRegex(mplc.CompileError, "unknown option", mplc.compile, "", flags=["--no-such"])
        self.assertRaisesRegex(TypeError, "list of words", mplc.compile, "", flags="-O1 -g")
        self.assertRaisesRegex(ValueError, "--mpi", mplc.compile, "", flags=["--mpi"])
        self.assertRaises(TypeError, mplc.compile, Path("a.m"))
        self.assertRaises(FileNotFoundError, mplc.load, "absent.m")
        with mock.patch.dict(os.environ, MPLC="/absent/mplc"):
            self.assertRaisesRegex(FileNotFoundError, "MPLC names", mplc.compile, "")


unittest.main()
