"""Usage: cases.py MPLC FILE

Builds FILE with --check at -O0 and -O2, and runs it on 8x4 PEs once for each case number that its
comments name. Standard error must be exactly the messages of the comments "// NUMBER: MESSAGE".
Each is about its own line, or about the next line of code if it stands alone. {A} is the place of
the comment "// line A".
"""
import os
import re
import subprocess
import sys
import tempfile


def expected_messages(path):
    with open(path) as source:
        lines = list(enumerate(source, 1))
    places = {name: f"{path}:{number}" for number, line in lines
              for name in re.findall(r"// line (\w)$", line)}
    cases = {}
    for number, line in lines:
        for case, message in re.findall(r"// (\d+): (.*)", line):
            code = next(n for n, text in lines[number - 1:] if not text.lstrip().startswith("//"))
            cases[case] = cases.get(case, "") + f"{path}:{code}: {message.format(**places)}\n"
    return cases


def main():
    mplc, path = sys.argv[1:]
    cases = expected_messages(path)
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        program = os.path.join(folder, "test")
        for level in ["-O0", "-O2"]:
            subprocess.run([mplc, "--check", level, path, "-o", program], check=True)
            for case, messages in cases.items():
                run = subprocess.run([program, case], env=os.environ | {"MPL_SHAPE": "8x4"},
                                     capture_output=True, text=True, timeout=120)
                got = run.returncode, run.stdout, run.stderr
                if got != (int(": error: " in messages), "started\n", messages):
                    failures.append(f"case {case} at {level}: wanted\n{messages}but got\n{got}")
    if failures or not cases:
        sys.exit("\n".join(failures) or "there are no cases")


main()
