"""Usage: manual.py JSON MANUAL

The manual's tables agree with the profile of the QCD solver.
"""
import json
import sys

with open(sys.argv[1], encoding="utf-8") as stream:
    profile = json.load(stream)
with open(sys.argv[2], encoding="utf-8") as stream:
    manual = stream.read().split("\n")

MARKS = {"published": "**{}**", "derived": "{}", "estimated": "*{}*"}


def communication(model):
    seconds = profile["seconds"][model]
    return f"{(seconds['xnet'] + seconds['router']) / sum(seconds.values()):.0%}"


rows = [["mplc's models", *map(communication, ["cm2-paris", "cm2-cmis", "cm2-multiwire"])]]
for figures in zip(*(model["figures"] for model in profile["models"])):
    rows.append([f"{figures[0]['name']} ({figures[0]['unit']})".removesuffix(" (clocks)"),
                 *(MARKS[each["standing"]].format(f"{each['value']:,}") for each in figures)])
missing = [text for text in (f"| {' | '.join(row)} |" for row in rows) if text not in manual]
if missing:
    sys.exit("\n".join(["the manual lacks:", *missing]))
