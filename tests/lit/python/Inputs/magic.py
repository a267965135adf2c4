import html
import os
import re
import sys
import unittest

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

this = sys.modules[__name__]  # IPython puts its own in that place
os.environ["IPYTHONDIR"] = os.path.abspath("ipython")
shell = InteractiveShell.instance(colors="NoColor")
shell.run_cell("%load_ext mplc").raise_error()

PROGRAM = """#include <stdio.h>
int main(int argc, char **argv)
{
    printf("%d %s\\n", reduceAdd32(12 / (iproc + argc - 1)), argv[1]); /* "><b>& */
}
"""


def run(cell):
    with capture_output(display=False) as output:
        result = shell.run_cell(cell)
    return result, output


class Cells(unittest.TestCase):
    def test_functions(self):
        run("%%mpl -DN=2\nvisible plural int times(plural int v) { return N * v; }")[0].raise_error()
        self.assertEqual(run("times([[1, 2]]).tolist()")[0].result, [[2, 4]])

    def test_a_program(self):
        result, output = run("%%mpl --shape=2x2 -- 'é b'\n" + PROGRAM)
        self.assertEqual((result.success, output.stdout, output.stderr), (True, "25 é b\n", ""))

    def test_a_fault(self):
        result, output = run("%%mpl\n" + PROGRAM)
        self.assertEqual(output.stderr, "cell.m:5: error: division by zero on PE 0\n")
        self.assertEqual((result.success, output.stdout), (False, "%%mpl: the program ended with status 1\n"))

    def test_the_profile(self):
        result, output = run("%%mpl --profile -- x\n" + PROGRAM)
        self.assertIn("MP-1", output.stderr)
        self.assertNotIn("Wrote", output.stderr)
        frame = shell.display_formatter.formatters["text/html"]
        frame.enabled = True
        page = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"[^<>]*></iframe>', frame(result.result))[1]
        self.assertRegex(html.unescape(page), r"(?s)^<!doctype html>.*reduceAdd32\(12")
        self.assertEqual(os.listdir(), ["ipython"])

    def test_mistakes(self):
        for cell, message in [("%%mpl\nint main(void) { return x; }", r"^cell.m:2:25: error: "),
                              ("%%mpl\nint f(void) { return 1; }", "^%%mpl: .* neither main nor"),
                              ("%%mpl --profile\nvisible void f(void) {}", "^%%mpl: .* has no main")]:
            result, output = run(cell)
            self.assertFalse(result.success)
            self.assertRegex(output.stdout, message)


unittest.main(this)
