import inspect
import unittest
from pathlib import Path

import mplc
import numpy as np
from numpy.testing import assert_array_equal

lib = mplc.load(Path(__file__).with_name("functions.m"), flags=["-Wall", "-Werror", "-fvisibility=hidden"])
grid = np.arange(7 * 150, dtype=np.float32).reshape(7, 150)


def read_only(values):
    values = values.copy()
    values.flags.writeable = False
    return values


def unaligned(values):
    moved = np.zeros(values.nbytes + 1, np.uint8)[1:].view(values.dtype).reshape(values.shape)
    moved[...] = values
    return moved


WRITABLE = [np.copy, np.asfortranarray, unaligned, lambda a: a.copy().swapaxes(0, 1), lambda a: a.copy()[::-2, 1::3],
            lambda a: a.astype(">f4"), lambda a: a.astype(np.float64), lambda a: a.copy()[:1, :1]]
READABLE = WRITABLE + [read_only, lambda a: np.broadcast_to(a[0], a.shape), lambda a: a.astype(np.int16),
                       np.ndarray.tolist]


class PluralValues(unittest.TestCase):
    def test_layouts(self):
        for form in READABLE:
            given = form(grid)
            result = lib.east(given, 3)
            self.assertEqual(result.dtype, np.float32)
            assert_array_equal(result, np.roll(given, -3, 1))
            assert_array_equal(given, form(grid))

    def test_types(self):
        for name in "bool int8 uint16 int64 uint64 float64 longdouble".split():
            dtype = np.dtype(name)
            ends = ([False, True] if name == "bool" else [dtype.type(-1) / 3, np.finfo(dtype).max]
                    if dtype.kind == "f" else [np.iinfo(dtype).min, np.iinfo(dtype).max])
            values = np.resize(np.array(ends, dtype), (3, 67))
            assert_array_equal(getattr(lib, f"plural_{name}")(values), values, strict=True)
            for end in ends:
                self.assertEqual(getattr(lib, f"singular_{name}")(end), end)

    def test_a_number_goes_to_every_pe(self):
        assert_array_equal(lib.mix(3, [[1, 2], [3, 4]], 1), [[4, 7], [10, 13]])
        self.assertRaisesRegex(ValueError, "0 to 255, not 256", lib.mix, 256, [[1]], 0)
        self.assertRaises(TypeError, lib.mix, 1.5, [[1]], 0)

    def test_wrong_shapes(self):
        for shape in [(0, 4), (4, 0), (4,), (), (2, 2, 2)]:
            self.assertRaisesRegex(ValueError, r"'v' of east\(\)", lib.east, np.zeros(shape), 1)
        with self.assertRaisesRegex(ValueError, r"'b' of mix\(\) has the shape \(3, 2\), but .* \(2, 3\)"):
            lib.mix(np.zeros((2, 3), np.uint8), np.zeros((3, 2), int), 0)

    def test_wrong_types(self):
        for value in [grid * 1j, "text", None, [["a"]]]:
            self.assertRaisesRegex(TypeError, "same_kind", lib.east, value, 1)
        self.assertRaisesRegex(TypeError, "same_kind", lib.plural_int64, grid)


class Pointers(unittest.TestCase):
    def test_plural_data_is_written_back(self):
        for source, k in [(grid, 1), (grid.reshape(7, 50, 3), 3)]:
            for form in WRITABLE:
                to = form(source)
                lib.add(to, read_only(to * 2), k)
                assert_array_equal(to, form(source) * 3)

    def test_only_the_view_is_written(self):
        both = np.arange(24, dtype=np.int16).reshape(3, 4, 2)
        wanted = both[..., ::-1].copy()
        lib.swap(both[..., 0], both[..., 1])
        assert_array_equal(both, wanted)

    def test_what_cannot_be_written(self):
        self.assertRaisesRegex(ValueError, "read-only", lib.add, read_only(grid), grid, 1)
        self.assertRaisesRegex(TypeError, "takes a NumPy array", lib.add, grid.tolist(), grid, 1)
        self.assertRaisesRegex(TypeError, "written back", lib.add, grid.astype(int), grid, 1)
        self.assertRaisesRegex(ValueError, "0 values", lib.add, np.zeros((7, 150, 0)), grid, 0)
        shorts = np.zeros((4, 4), np.int16)
        self.assertRaisesRegex(ValueError, "overlap", lib.swap, shorts, shorts.T)

    def test_singular_data(self):
        out = np.zeros(6)
        lib.sums(out[::2], [1, 2, 3], 3)
        assert_array_equal(out, [1, 0, 3, 0, 6, 0])
        lib.sums(out, np.arange(12)[::2], 6)
        assert_array_equal(out, [0, 2, 6, 12, 20, 30])
        lib.sums(np.zeros(0), [], 0)
        for wrong in [None, 1234, "text", [0.5]]:
            self.assertRaises(TypeError, lib.sums, out, wrong, 1)

    def test_strings(self):
        self.assertEqual(lib.after("un été chaud", "é"), "été chaud")
        self.assertEqual(lib.after(b"a\xffb", b"\xff"), "\udcffb")
        self.assertIsNone(lib.after("abc", "z"))
        self.assertRaises(ValueError, lib.after, "a\0b", "b")
        fixed, changing = bytes([97, 98]), bytearray(b"ab")
        lib.scribble(fixed), lib.scribble(changing)
        self.assertEqual((fixed, changing), (b"ab", b"xb"))


class Calls(unittest.TestCase):
    def test_numbers(self):
        self.assertEqual(lib.step(np.int8(4)), 5)
        self.assertEqual(lib.singular_float64(2**70), 2.0**70)
        self.assertEqual(lib.old(2, grid, 0.5), 2 + grid.max() + 0.5)
        for wrong in [1.0, "1", None, np.zeros(2, int)]:
            self.assertRaises(TypeError, lib.step, wrong)
        self.assertRaises(TypeError, lib.singular_float64, "1.5")
        self.assertRaises(ValueError, lib.step, 2**31)
        self.assertRaises(ValueError, lib.singular_uint64, -1)
        self.assertRaises(ValueError, lib.singular_float64, 10**400)

    def test_names(self):
        assert_array_equal(lib.mix(lambda_=1, b=[[5]], a=2), [[11]])
        self.assertEqual(str(inspect.signature(lib.mix)), "(a, b, lambda_)")
        self.assertEqual(lib.east.__doc__, "plural float east(plural float v, int steps)")
        self.assertRaisesRegex(TypeError, "missing .* 'steps'", lib.east, grid)
        self.assertRaisesRegex(TypeError, "multiple values", lib.east, grid, v=grid)
        self.assertRaisesRegex(TypeError, "too many", lib.east, grid, 1, 2)
        self.assertRaisesRegex(TypeError, "unexpected keyword", lib.east, grid, 1, by=2)

    def test_the_default_shape(self):
        lib.east(grid, 1)
        self.assertEqual(lib.shape(), 64064)

    def test_what_python_cannot_call(self):
        self.assertRaisesRegex(TypeError, "'p' is a 'struct Pair'", lib.pair, (1, 2))
        self.assertRaisesRegex(TypeError, "variable number", lib.many, 1)
        self.assertRaisesRegex(TypeError, r"returns a 'int \*'", lib.where, np.zeros(1, np.intc))
        self.assertRaisesRegex(AttributeError, "no visible function 'hidden'; it has east", getattr, lib, "hidden")


unittest.main()
