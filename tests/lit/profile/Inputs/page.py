"""Usage: page.py MPLC FOLDER

Profiles the programs of page.test, and uses their pages as a reader would.
"""
import json
import os
import pathlib
import signal
import subprocess
import sys

from browser import Browser

SECONDS_BEFORE_HUNG = 600
ACTIVE, BRIGHTEST, DARKEST, BLANK = [46, 214, 176], [252, 240, 170], [16, 14, 54], [221, 226, 234]


def show(browser, source, stem):
    subprocess.run([sys.argv[1], "run", "--profile", source], check=True,
                   env=os.environ | {"MPL_SHAPE": "16x16", "MPL_PROFILE": stem})
    browser.open(f"{stem}.html")
    return json.loads(pathlib.Path(f"{stem}.json").read_text(encoding="utf-8"))


def expect(value, wanted):
    assert value == wanted, f"{value!r} is not {wanted!r}"


def expect_quiet(browser):
    errors = [log for log in browser.reported("Log.entryAdded") if log["entry"]["level"] == "error"]
    expect(browser.reported("Runtime.exceptionThrown") + errors, [])
    expect(len(browser.reported("Network.requestWillBeSent")), 1)


def pixels(browser, figure):
    data, = browser.each(f"{figure} canvas",
                         '[...it.getContext("2d").getImageData(0, 0, it.width, it.height).data]')
    return [data[i:i + 3] for i in range(0, len(data), 4)]


def test_machines_and_source(browser, profile):
    expect(browser.texts("#models b"), [model["name"] for model in profile["models"]])
    total = sum(profile["seconds"]["mp1"].values())
    expect(browser.texts("#models strong")[0], f"{1000 * total:.3g} ms")
    expect(browser.texts(".line .text"), pathlib.Path("main.m").read_text().splitlines())

    # It opens at the costliest line, which is another on a machine with a slower router.
    expect(browser.texts(".chosen .number, .chosen .utilisation"), ["25%", "11"])
    assert "plural dividedouble" in browser.texts(".detail")[0]
    browser.click("#models button:last-child")
    expect(browser.texts("#cost-heading"), ["Time on CM-2 multi-wire"])
    browser.click("#ranking button:first-child")
    expect(browser.texts(".chosen .number"), ["15"])
    assert "256 rounds each, 240 of them queueing" in browser.texts(".detail")[0]
    browser.click("#line-15")
    expect(browser.texts(".detail"), [])

    browser.click("#files button:first-child")
    expect(browser.texts(".chosen .text"), ["    return x * x;"])
    browser.click("#costs summary")
    expect(browser.each("#figures tr:nth-child(3) small", "it.checkVisibility() && it.textContent"),
           ["published"] * 2 + ["estimated"] * 3)
    browser.click("#costs summary")


def test_pictures(browser):
    top_rows = [True] * 64 + [False] * 192
    expect([pixel == ACTIVE for pixel in pixels(browser, "#moment")], top_rows)
    expect(browser.texts("#moment-count, #moment-line"), ["64", "main.m:11"])
    expect([pixel == BRIGHTEST for pixel in pixels(browser, "#activity")], top_rows)
    expect(pixels(browser, "#router"), [DARKEST] * 15 + [BRIGHTEST])

    browser.click("#moment input")
    browser.press("End", 35)
    expect(pixels(browser, "#moment"), [ACTIVE] * 256)
    browser.click("#moment-line")
    expect(browser.texts(".chosen .number"), ["15"])
    browser.click("#history", across=0)
    expect(browser.each("#moment input", "it.value"), ["0"])

    browser.click(".film input")
    browser.press("Home", 36)
    expect(pixels(browser, ".film"), [BRIGHTEST] + [DARKEST] * 63 + [BLANK] * 192)
    browser.click(".film .play")
    browser.until('document.querySelector(".film input").value > 0')
    browser.click(".film .play")
    frame = int(browser.each(".film input", "it.value")[0])
    expect(pixels(browser, ".film").index(BRIGHTEST), frame)

    browser.click("#router canvas")
    assert browser.each("#router canvas", "it.clientHeight")[0] > 600
    browser.press("Escape", 27)
    assert browser.each("#router canvas", "it.clientHeight")[0] < 300


def test_text_stays_text(browser):
    name, markup = "<img src=x> 'é' &amp;.m", "</script><b id=planted>&lt; <!-- \\ \t"
    lines = ["#include <mpl/profile.h>", f"/* {markup}", "   Zoë */", "int main(void) {",
             '    mpl_profile_frame("</script><i id=planted>", iproc + 1);', "}"]
    for stem, ending, encoding in ("bom", "\r\n", "utf-8-sig"), ("latin", "\n", "latin-1"):
        pathlib.Path(name).write_bytes(ending.join(lines).encode(encoding))
        show(browser, name, stem)
        expect(browser.texts(".line .text"), lines)
        expect(browser.texts("h1, #moment-line, .film h2"),
               [name[:-2], f"{name}:5", "</script><i id=planted>"])
        expect(browser.texts("#planted, img"), [])
        expect_quiet(browser)


def main():
    signal.alarm(SECONDS_BEFORE_HUNG)
    os.chdir(sys.argv[2])
    with Browser() as browser:
        test_machines_and_source(browser, show(browser, "main.m", "main"))
        test_pictures(browser)
        for size in (1920, 1080), (1024, 768), (420, 800):
            browser.resize(*size)
            expect(browser.evaluate("document.documentElement.scrollWidth"), size[0])
        expect_quiet(browser)
        test_text_stays_text(browser)

        show(browser, "generated.m", "generated")
        expect(browser.texts(".chosen .number"), ["700"])
        expect_quiet(browser)
        show(browser, "empty.m", "empty")
        expect(browser.texts("#models strong"), ["0 µs"] * 5)
        expect_quiet(browser)


main()
