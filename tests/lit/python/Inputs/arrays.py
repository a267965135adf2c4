"""Its arguments are flags for every library."""
import copy
import platform
import sys
import unittest
from pathlib import Path

import mplc
import numpy as np
from numpy.testing import assert_array_equal

SOURCE, FLAGS = Path(__file__).with_name("state.m"), sys.argv[1:]
lib = mplc.load(SOURCE, flags=FLAGS)
grid = np.arange(1, 13).reshape(3, 4)


class Statics(unittest.TestCase):
    def test_each_array_has_its_own(self):
        first, second = mplc.Array(4, 3), mplc.Array(4, 3)
        with first:
            lib.deposit(grid)
            with second:
                lib.deposit(5)
                assert_array_equal(lib.balance(), np.full((3, 4), 105))
            assert_array_equal(lib.balance(), grid + 100)
            self.assertRaisesRegex(ValueError, r"mplc.Array\(4, 3\) has \(3, 4\)", lib.deposit, grid.T)

    def test_the_library_keeps_them_until_the_shape_changes(self):
        lib.deposit([[0]])
        lib.deposit(grid)
        lib.deposit(grid)
        assert_array_equal(lib.balance(), 2 * grid + 100)
        lib.deposit(grid.T)
        assert_array_equal(lib.balance(), grid.T + 100)

    def test_impossible_shapes(self):
        for width, height in [(0, 1), (1, -1), (2**20, 2**20)]:
            self.assertRaises(ValueError, mplc.Array, width, height)
        self.assertRaises(TypeError, mplc.Array, 1.5, 2)


class Fields(unittest.TestCase):
    def test_values_stay_between_calls(self):
        values = np.arange(24.0).reshape(3, 4, 2)
        field = mplc.Array(4, 3).field(values)
        assert_array_equal(field.get(), values)
        lib.scale(field, 2, 3)
        lib.scale(field, 1, 2)
        assert_array_equal(np.asarray(field), values * [6, 3])
        field.set(values[::-1])
        lib.scale(field, 2, -1)
        assert_array_equal(field.get(), -values[::-1])

    def test_a_field_chooses_the_array(self):
        array = mplc.Array(4, 3)
        lib.deposit(array.field(grid))
        with array:
            assert_array_equal(lib.balance(), grid + 100)

    def test_a_dropped_field_is_freed(self):
        array, places = mplc.Array(4, 3), set()
        for _ in range(20):
            field = array.zeros(np.intc)
            lib.divide(field, 1)
            assert_array_equal(field.get(), np.ones((3, 4)))
            places.add(field._pointer)
        self.assertEqual(len(places), 1)

    def test_misuse(self):
        array, other = mplc.Array(4, 3), mplc.Array(4, 3)
        self.assertRaisesRegex(TypeError, "field of float64, not of float32", lib.scale, array.zeros("f4"), 1, 1)
        self.assertRaisesRegex(ValueError, "another Array", lib.divide, array.zeros("i4"), other.field(grid))
        self.assertRaises(ValueError, lib.divide, array.zeros("i4"), grid.T)
        self.assertRaises(ValueError, array.field, grid.T)
        self.assertRaises(TypeError, array.field, grid * 0.5, int)
        self.assertRaises(TypeError, array.zeros, complex)
        self.assertRaises(TypeError, copy.copy, array.zeros(int))


class Faults(unittest.TestCase):
    def test_the_array_survives(self):
        count = np.zeros((3, 4), np.intc)
        with mplc.Array(4, 3):
            lib.deposit(grid)
            with self.assertRaises(mplc.Fault) as caught:
                lib.divide(count, grid - 7)
            assert_array_equal(count, 0)
            assert_array_equal(lib.divide(count, grid), 60 // grid)
            assert_array_equal(count, 1)
            assert_array_equal(lib.balance(), grid + 100)
        fault = caught.exception
        self.assertEqual((fault.file, fault.line, fault.pe), (str(SOURCE), 15, 6))
        self.assertEqual(str(fault), f"{SOURCE}:15: division by zero on PE 6")

    def test_one_without_a_pe(self):
        with mplc.Array(4, 3), self.assertRaisesRegex(mplc.Fault, "row 3 is outside") as caught:
            lib.corner(3)
        self.assertIsNone(caught.exception.pe)

    @unittest.skipUnless(platform.machine() == "x86_64" and not FLAGS, "only there does it trap")
    def test_singular_division(self):
        for _ in range(2):
            self.assertRaisesRegex(mplc.Fault, "singular division by zero", lib.share, grid, 6, 0)
        assert_array_equal(lib.share(grid, 6, 2), grid + 3)


@unittest.skipIf(FLAGS, "they have flags of their own")
class Flags(unittest.TestCase):
    def test_check(self):
        checked = mplc.load(SOURCE, flags=["--check"])
        for values in [np.ones((3, 4, 2)), mplc.Array(4, 3).field(np.ones((3, 4, 2)))]:
            checked.scale(values, 2, 5)
            assert_array_equal(values, 5)
            with self.assertRaises(mplc.Fault) as caught:
                checked.scale(values, 3, 1)
            self.assertEqual(caught.exception.line, 9)

    def test_shapes_of_several_libraries(self):
        for width, height in [(4, 3), (2, 5)]:
            fixed = mplc.compile("visible plural int number(plural int v) { return v + iproc; }",
                                 flags=[f"--shape={width}x{height}"])
            assert_array_equal(fixed.number(0), np.arange(width * height).reshape(height, width))
            self.assertRaisesRegex(ValueError, "compiled for the shape", fixed.number, grid.T)
            fixed._module.fixed_shape = None  # the compiled code has a guard of its own
            self.assertRaisesRegex(mplc.Fault, "compiled with --shape", fixed.number, grid.T)


@unittest.skipUnless(FLAGS == ["--gpu"], "it needs two back ends")
class BackEnds(unittest.TestCase):
    def test_side_by_side(self):
        threads, field = mplc.load(SOURCE), mplc.Array(4, 3).field(grid, float)
        lib.scale(field, 1, 2)
        self.assertRaisesRegex(ValueError, "another back end", threads.scale, field, 1, 2)
        assert_array_equal(threads.share(field.get().astype(int), 2, 2), 2 * grid + 1)


unittest.main(argv=sys.argv[:1])
