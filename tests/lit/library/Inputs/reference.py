"""Usage: reference.py LIBRARY.MD RUNTIME_FOLDER. Compares the manual, the headers and the symbols."""
import re
import subprocess
import sys

manual_path, folder = sys.argv[1:]
INTEGERS = [bits + sign for bits in ("8", "16", "32", "64") for sign in ("", "u")]
TYPES = INTEGERS + ["f", "d"]
COMBINATIONS = ([op + suffix for op in ("Add", "Mul", "Min", "Max") for suffix in TYPES] +
                [op + suffix for op in ("And", "Or") for suffix in INTEGERS])


def output_of(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def preprocess(*options):
    source = "".join(f"#include <{name}.h>\n" for name in ("mpl", "mpl/image", "mpl/news"))
    return output_of("cc", "-E", "-P", "-isystem", f"{folder}/include", *options, "-", input=source)


def documented():
    """The names in the manual's tables, with each family spelt out."""
    with open(manual_path, encoding="utf-8") as manual:
        # In the table of headers, the names are in the second column.
        text = re.sub(r"^\|( `<\S+>`)? (?=\| `mpl_)", "", manual.read(), flags=re.MULTILINE)
    names = set()
    for section in text.split("\n## ")[1:]:
        for row in re.findall(r"^\| (.*?) \| (.*)", section, re.MULTILINE):
            first, rest = row
            names.update(re.findall(r"(?<![*\w])`(\w+)\(", first))
            for family, pattern in re.findall(r"`(\w+)`\*(OpT|T)\*", first):
                names.update(family + end for end in (TYPES if pattern == "T" else COMBINATIONS))
            for verb in re.findall(r"\*XY\*`(\w+)", first):
                names.update(kinds + verb for kinds in ("ss", "sp", "ps", "pp"))
            if re.fullmatch(r"(`\w+` )+\|", rest):
                prefixes = ("p_", "fp_", "f_") if section.startswith("Maths") else ("",)
                names.update(p + name for p in prefixes for name in re.findall(r"\w+", rest))
    return names


def expect_none(names, complaint):
    if names:
        sys.exit(f"{complaint}: {' '.join(sorted(names))}")


declarations = preprocess("-D_MPL=1") + preprocess()
declared = set(re.findall(r"\b([a-z]\w+)\(", declarations))
macros = set(re.findall(r"#define (mpl_\w+)\(", preprocess("-D_MPL=1", "-dM")))
macros |= set(re.findall(r"#define (mpl_\w+)\(", preprocess("-D_MPL=1", "-dM", "-include", "mpl/edge.h")))
symbols = {name: kind for kind, name in
           re.findall(r" (\w) (\w+)$", output_of("nm", "-gD", f"{folder}/libmpl.so"), re.MULTILINE)}

expect_none((declared | macros) - documented(), "not in the manual")
expect_none(documented() - declared - macros - {"globalor"}, "not in the headers")
expect_none(declared - symbols.keys() - {"mpl_news_coordinate"}, "not in the library")
expect_none({name for name, kind in symbols.items()
             if kind in "TBD" and not name.startswith(("mpl_", "__"))},
            "a program could not define these for itself")


def macros_after(*options):
    return set(output_of("cc", "-E", "-dM", "-D_MPL=1", *options, "-", input="").splitlines())


expect_none(macros_after("-include", f"{folder}/include/mpl/library.h") - macros_after(),
            "left defined in every program")
