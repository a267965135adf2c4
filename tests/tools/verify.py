"""Usage: verify.py MPLC FILE [MPLC ARGUMENTS...]

Checks that FILE draws exactly the diagnostics written on its lines as "// error: text" or
"// warning: text", where the text is a part of the message. A line may have several.
"""
import re
import subprocess
import sys

EXPECTATION = re.compile(r"// (error|warning): (.*?)\s*(?=// (?:error|warning): |$)")
DIAGNOSTIC = re.compile(r"^(\S.*?):(\d+):\d+: (?:fatal )?(error|warning): (.*)$", re.MULTILINE)


def main():
    mplc, path, *arguments = sys.argv[1:]
    with open(path, errors="replace") as source:
        expected = [(number, kind, text) for number, line in enumerate(source, 1)
                    for kind, text in EXPECTATION.findall(line)]
    want_status = int(any(kind == "error" for _, kind, _ in expected))
    run = subprocess.run([mplc, "-fsyntax-only", *arguments, path], stderr=subprocess.PIPE,
                         text=True, errors="replace")

    problems = []
    for file, line, kind, message in DIAGNOSTIC.findall(run.stderr):
        matches = [item for item in expected
                   if (path, item[0], item[1]) == (file, int(line), kind) and item[2] in message]
        if matches:
            expected.remove(max(matches, key=lambda item: len(item[2])))
        else:
            problems.append(f"{file}:{line}: unexpected {kind}: {message}")
    problems += [f"{path}:{line}: missing {kind}: {text}" for line, kind, text in expected]
    if run.returncode != want_status:
        problems.append(f"mplc ended with status {run.returncode}, not {want_status}")
    if problems:
        sys.exit("\n".join([run.stderr, *problems]))


main()
