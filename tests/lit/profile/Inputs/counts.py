"""Usage: counts.py JSON SOURCE

Holds a profile against the source's comments of the form `//= 3 add i32 50%, 1 call`. Each lists
all that was counted on its line: how often, what, on which type, and on what share of the PEs if
it is plural.
"""
import json
import os
import sys


def describe(operation, pes):
    words = [str(operation["count"]), operation["operation"]]
    if operation["bytes"]:
        words.append(f"{'f' if operation['floating'] else 'i'}{8 * operation['bytes']}")
    if "distance" in operation:
        words.append(f"distance={operation['distance']}{'d' if operation['diagonal'] else ''}")
    words += [f"{key}={operation[key]}" for key in ("rounds", "jammed") if operation.get(key)]
    if operation["plural"]:
        words.append(f"{100 * operation['active'] / operation['count'] / pes:.4g}%")
    return " ".join(words)


def main():
    with open(sys.argv[1], encoding="utf-8") as stream:
        profile = json.load(stream)
    pes = profile["width"] * profile["height"]
    file, = [file for file in profile["files"] if os.path.samefile(file["path"], sys.argv[2])]
    counted = {line["line"]: [describe(operation, pes) for operation in line["operations"]]
               for line in file["lines"]}
    wanted = {number: [item.strip() for item in text.split("//=")[1].split(",") if item.strip()]
              for number, text in enumerate(file["text"].split("\n"), 1) if "//=" in text}
    assert wanted
    wrong = [f"line {number}: counted {', '.join(counted.get(number, []))}"
             for number, items in wanted.items() if sorted(items) != sorted(counted.get(number, []))]
    sys.exit("\n".join(wrong) or None)


main()
