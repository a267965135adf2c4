"""Usage: tutorial.py TUTORIAL

Follows the tutorial in the current folder: saves its programs, and runs its commands to see that
they print what it says. Code that names no file replaces the `while` loop of the last program.
"""
import pathlib
import re
import subprocess
import sys

commands = 0
manual = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
for language, text in re.findall(r"^```(\w+)\n(.*?)^```$", manual, re.M | re.S):
    if language == "console":
        command, wanted = text.removeprefix("$ ").split("\n", 1)
        printed = subprocess.run(command, shell=True, check=True, text=True, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT).stdout
        if printed != wanted:
            sys.exit(f"$ {command}\n{printed}differs from the tutorial")
        commands += 1
        continue
    if name := re.match(r"/\* (\S+) \*/", text):
        program = pathlib.Path(name[1])
    else:
        text = re.sub(r"    while .*\n.*\n", text, program.read_text(encoding="utf-8"))
    program.write_text(text, encoding="utf-8")
    subprocess.run(["mplc", "-Wall", "-Werror", "-fsyntax-only", program], check=True)
assert commands == manual.count("\n$ ")
