"""Usage: page.py MPLC FOLDER SAMPLES

Profiles the programs of page.test, and uses their pages as a reader would.
"""
import gzip
import json
import os
import pathlib
import re
import signal
import subprocess
import sys

from browser import Browser

SECONDS_BEFORE_HUNG = 600
ACTIVE, BRIGHTEST, DARKEST, BLANK = [46, 214, 176], [252, 240, 170], [16, 14, 54], [221, 226, 234]


def show(browser, source, stem, shape="16x16", *arguments):
    subprocess.run([sys.argv[1], "run", "--profile", source, *arguments], check=True,
                   env=os.environ | {"MPL_SHAPE": shape, "MPL_PROFILE": stem})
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


def readings(browser):
    return [text for text in browser.each(".reading", "it.checkVisibility() && it.textContent") if text]


def read(browser, figure, x, y):
    """What pointing at a cell tells."""
    (width, height), = browser.each(f"{figure} canvas", "[it.width, it.height]")
    browser.point(f"{figure} canvas", (x + 0.5) / width, (y + 0.5) / height)
    text, = readings(browser)
    return text


def is_in_view(browser, selector):
    return browser.each(selector, "it.contains(document.elementFromPoint("
                        "it.getBoundingClientRect().x + 20, it.getBoundingClientRect().y + 8))") == [True]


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
    browser.press("End")
    expect(pixels(browser, "#moment"), [ACTIVE] * 256)
    browser.click("#moment-line")
    expect(browser.texts(".chosen .number"), ["15"])
    browser.click("#history", across=0)
    expect(browser.each("#moment input", "it.value"), ["0"])

    browser.click(".film input")
    browser.press("Home")
    expect(pixels(browser, ".film"), [BRIGHTEST] + [DARKEST] * 63 + [BLANK] * 192)
    browser.click(".film .play")
    browser.until('document.querySelector(".film input").value > 0')
    browser.click(".film .play")
    frame = int(browser.each(".film input", "it.value")[0])
    expect(pixels(browser, ".film").index(BRIGHTEST), frame)

    browser.click("#router canvas")
    assert browser.each("#router canvas", "it.clientHeight")[0] > 600
    browser.press("Escape")
    assert browser.each("#router canvas", "it.clientHeight")[0] < 300


def test_pointing(browser):
    browser.open("main.html")
    expect(read(browser, "#moment", 3, 2), "PE 35 (x 3, y 2)\nactive")
    expect(read(browser, "#moment", 15, 15), "PE 255 (x 15, y 15)\nidle")
    expect(read(browser, "#activity", 0, 1), "PE 16 (x 0, y 1)\n100% active")
    expect(read(browser, ".film", 3, 1), "PE 19 (x 3, y 1)\n1")
    expect(read(browser, ".film", 3, 4), "PE 67 (x 3, y 4)\ninactive, or not finite")
    expect(read(browser, "#router", 3, 3),
           "Cluster 15 (PEs x 12–15, y 12–15)\n256 messages\n240 rounds of queueing")
    browser.point("#history", across=0.98)
    assert re.fullmatch(r"After [\d.]+ ms, main.m:15\n100% active", *readings(browser))
    browser.point("h1")
    expect(readings(browser), [])

    browser.click("#activity canvas")
    browser.tap("#activity canvas", 2.5 / 16, 1.5 / 16)
    expect(readings(browser), ["PE 18 (x 2, y 1)\n100% active"])
    browser.click("#close")
    expect(browser.texts("dialog figure"), [])


def test_keyboard(browser):
    browser.open("main.html")
    for figure in "#moment", ".film", "#activity", "#router":
        canvas = f"{figure} canvas"
        assert any(browser.press("Tab") or browser.has_focus(canvas) for _ in range(30))
        for opener, *closer in ("Enter", "Escape"), (" ", " "):
            browser.press(opener)
            assert browser.box(canvas)["height"] > 600
            browser.press(*closer)
            assert browser.box(canvas)["height"] < 300 and browser.has_focus(canvas)
    browser.press("Enter", "ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowDown")
    expect(readings(browser), ["Cluster 5 (PEs x 4–7, y 4–7)\n0 messages\n0 rounds of queueing"])
    browser.press("Tab", "Tab", "Tab", "Enter")
    assert browser.has_focus("aside #router canvas")
    browser.press("Tab", "Tab", "Tab", "Enter")
    assert browser.has_focus("#line-11.chosen")
    browser.press(" ")
    expect(browser.texts(".detail"), [])


def test_films(browser):
    expect(browser.each("#no-film", "it.checkVisibility()"), [False])
    show(browser, "warming.m", "warming", "16x128")
    expect(browser.texts(".film :is(.low, .high, .note)"), ["293.1", "293.4", "Frame 250 of 250"])
    expect(read(browser, ".film", 15, 0)[-7:], "≈ 293.4")
    browser.click(".film input")
    browser.press("End", "ArrowLeft")
    expect(browser.texts(".film .note"), ["Frame 249 of 250"])
    browser.press("Home")
    expect(browser.texts(".film :is(.low, .high)"), ["293.1", "293.1012"])
    for sample, name in ("heat", "temperature"), ("life", "alive"):
        show(browser, f"{sys.argv[3]}/{sample}.m", sample, "128x16", "7")
        expect(browser.texts(".film :is(h2, .note)"), [name, "Frame 7 of 7"])


def test_proportions(browser):
    for stem, ratio in ("warming", 1 / 8), ("life", 8), ("main", 1):
        browser.open(f"{stem}.html")
        for canvas in "#moment canvas", ".film canvas", "#activity canvas":
            for _ in "small", "enlarged":
                box = browser.box(canvas)
                assert abs(box["width"] / box["height"] / ratio - 1) < 0.02, (stem, canvas, box)
                browser.click(canvas)


def test_router(browser):
    """Both give every port the same number of messages."""
    show(browser, f"{sys.argv[3]}/bitonic.m", "bitonic")
    expect(pixels(browser, "#router"), [DARKEST] * 16)
    expect(browser.texts("#router .note"), ["No queueing in 576 rounds"])
    expect(browser.each("#no-film", "it.checkVisibility()"), [True])
    show(browser, "jam.m", "jam")
    expect([red == BRIGHTEST[0] for red, *_ in pixels(browser, "#router")], [True] * 16)
    expect(browser.texts("#router .note"), ["61,440 of 65,536 rounds were queueing (94%)"])
    browser.click("#router .views :last-child")
    expect(browser.texts("#router .high"), ["4,096"])


def test_blocks(browser):
    profile = show(browser, "stripes.m", "stripes", "1024x8")
    expect(browser.texts("#activity .note"),
           ["The idlest PE <1%, the busiest 100%. A cell is the mean of 8 × 1"])
    expect(browser.texts("#router .high"), ["4,080"])
    expect(pixels(browser, "#router"), [BRIGHTEST] + [DARKEST] * 255)
    expect(read(browser, "#activity", 1, 2),
           "PEs x 8–15, y 2\n50% active on average, from <1% to 100%")
    expect(read(browser, "#router", 0, 0).split("\n")[:2],
           ["2 clusters (PEs x 0–7, y 0–3)", "2,048 messages on average, from 0 to 4,096"])
    for x in range(4):
        pe, state = re.fullmatch(r"PE (\d+) .*\n(.*)", read(browser, "#moment", x, 0)).groups()
        expect((int(pe) // 8, state), (x, ["idle", "active"][int(pe) % 2]))
    return profile


def expect_within(old, new, path="profile"):
    if isinstance(old, list):
        expect((path, len(new)), (path, len(old)))
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict):
        for key in old:
            expect_within(old[key], new[key], f"{path}.{key}")
    else:
        expect((path, new), (path, old))


def test_first_release(browser, profile):
    """first.json.gz is the first release's profile of stripes.m, which has no optional key."""
    text = gzip.decompress(pathlib.Path(__file__).with_name("first.json.gz").read_bytes()).decode()
    first = json.loads(text)
    # That release charged the ACU for the film's call.
    for key in first.keys() - {"seconds", "files"}:
        expect_within(first[key], profile[key], key)
    expect_within(first["files"][0]["lines"][:-1], profile["files"][0]["lines"])

    def contents():
        return (browser.texts("#models b, .line .text, .detail, h2, .film :is(.scale, .note), #moment-count"),
                [pixels(browser, figure) for figure in ("#moment", "#activity", ".film", "#router")])

    wanted = contents()
    page = pathlib.Path("stripes.html").read_text(encoding="utf-8")
    own = pathlib.Path("stripes.json").read_text(encoding="utf-8")
    assert own in page
    pathlib.Path("first.html").write_text(page.replace(own, text), encoding="utf-8")
    browser.open("first.html")
    expect(contents(), wanted)
    assert browser.texts("#activity .note")[0].startswith("The idlest cell 50%")
    expect(read(browser, "#router", 0, 0), "2 clusters (PEs x 0–7, y 0–3)\n2,048 messages on average")
    expect(read(browser, ".film", 1, 2), "One PE of x 8–15, y 2\n≈ 2.01")
    expect_quiet(browser)


def test_windows(browser):
    for width, height, zoom in (1920, 1080, 1), (1920, 1080, 1.25), (1024, 768, 1), (1024, 768, 2), (390, 800, 1):
        browser.resize(width, height, zoom)
        browser.open("heat.html")
        browser.click("#costs summary")
        expect(browser.evaluate("document.documentElement.scrollWidth"), round(width / zoom))
        expect(browser.each("#listing", "it.scrollWidth - it.clientWidth"), [0])
        sizes = set(browser.each("body *", "parseFloat(getComputedStyle(it).fontSize)"))
        expect(round(min(sizes)), 13)
        assert browser.box(".chosen .text")["width"] > 36 * 0.6 * 13
        for link in "#ranking button:last-child", "#moment-line":
            browser.click(link)
            assert is_in_view(browser, ".chosen"), (width, zoom, link)
        browser.click("#moment canvas")
        browser.click("#moment-line")
        assert is_in_view(browser, ".chosen")
        expect_quiet(browser)


def test_text_stays_text(browser):
    name, markup = "<img src=x> 'é' &amp;.m", "</script><b id=planted>&lt; <!-- \\ \t"
    lines = ["#include <mpl/profile.h>", f"/* {markup}", "   Zoë */", "int main(void) {",
             '    mpl_profile_frame("</script><i id=planted>", iproc); return reduceAdd32(0);', "}"]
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
        expect_quiet(browser)
        for test in test_pointing, test_keyboard, test_films, test_proportions, test_router:
            test(browser)
            expect_quiet(browser)
        test_first_release(browser, test_blocks(browser))
        test_windows(browser)
        test_text_stays_text(browser)

        show(browser, "generated.m", "generated")
        expect(browser.texts(".chosen .number"), ["700"])
        expect_quiet(browser)
        show(browser, "empty.m", "empty")
        expect(browser.texts("#models strong"), ["0 µs"] * 5)
        expect_quiet(browser)


main()
