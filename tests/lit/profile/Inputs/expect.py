"""Usage: expect.py JSON CONDITION...

Each condition is a Python expression, in which the profile's keys are variables.
"""
import base64
import json
import sys


def load(path):
    with open(path, encoding="utf-8") as stream:
        return json.load(stream)


profile = load(sys.argv[1])


def clocks(model, *parts):
    """A model's time in its own clocks, for some parts or for all."""
    figures, = [each["figures"] for each in profile["models"] if each["id"] == model]
    megahertz, = [figure["value"] for figure in figures if figure["name"] == "clock"]
    seconds = profile["seconds"][model]
    return sum(seconds[part] for part in parts or seconds) * megahertz * 1e6


def near(value, wanted, tolerance=1e-6):
    print(f"{value:.6g} against {wanted:.6g}")
    return abs(value / wanted - 1) <= tolerance


names = profile | {"profile": profile, "clocks": clocks, "near": near, "load": load,
                   "decode": base64.b64decode}
for condition in sys.argv[2:]:
    if not eval(condition, names):
        sys.exit(f"false: {condition}")
