"""Drives headless Chromium through its DevTools protocol, over a pair of pipes."""
import json
import os
import pathlib
import subprocess
import tempfile

FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--hide-scrollbars", "--log-level=3"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36, "ArrowLeft": 37,
             "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    """One tab. `events` holds what the browser has reported since the page was opened."""

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.events, self.serial, self.unread, self.session = [], 0, b"", {}
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)  # it refuses root otherwise
        # Chromium takes its commands on descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags,
             f"--user-data-dir={self.folder.name}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log", "Network":
            self.send(f"{domain}.enable")
        self.resize(1440, 900)
        return self

    def __exit__(self, *error):
        self.process.stdin.close()
        self.process.wait()
        self.folder.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 16)
            assert more, "Chromium has gone"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def send(self, method, **parameters):
        self.serial += 1
        request = {"id": self.serial, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.serial:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def reported(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def resize(self, width, height, zoom=1):
        """Zooming leaves a window fewer CSS pixels, and makes each larger."""
        self.send("Emulation.setDeviceMetricsOverride", width=round(width / zoom),
                  height=round(height / zoom), deviceScaleFactor=zoom, mobile=False)

    def open(self, path):
        self.events.clear()
        self.send("Page.navigate", url=pathlib.Path(path).resolve().as_uri())
        self.until('document.URL.startsWith("file:") && document.readyState == "complete"')

    def evaluate(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def until(self, condition):
        while not self.evaluate(condition):
            pass

    def each(self, selector, expression):
        """The expression's value for each matching element, which it knows as `it`."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(it => {expression})")

    def texts(self, selector):
        return self.each(selector, "it.textContent")

    def box(self, selector):
        box, = self.each(selector, "it.getBoundingClientRect().toJSON()")
        return box

    def point(self, selector, across=0.5, down=0.5):
        self.each(selector, 'it.scrollIntoView({block: "nearest"})')
        box = self.box(selector)
        place = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **place)
        return place

    def click(self, selector, across=0.5):
        place = self.point(selector, across)
        for kind in "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def tap(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        self.send("Input.synthesizeTapGesture", gestureSourceType="touch", duration=0,
                  x=box["x"] + across * box["width"], y=box["y"] + down * box["height"])

    def press(self, *keys):
        for key in keys:
            text = {"Enter": "\r", " ": " "}.get(key, "")
            for kind in "keyDown", "keyUp":
                self.send("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES[key])

    def has_focus(self, selector):
        return any(self.each(selector, "it == document.activeElement"))
