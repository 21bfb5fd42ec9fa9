"""Headless Chromium, driven by its DevTools protocol over a pair of pipes.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import base64
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.common import Failure, require

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
         "--remote-debugging-pipe"]
SCREENSHOTS = Path("build/screenshots")
# Seconds for a page to get into a state, and for the browser's whole life.
PATIENCE, LIFETIME = 30, 300


class Browser:
    def __init__(self) -> None:
        require("chromium", "chromium")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # The protocol is on descriptors 3 and 4.  Root has no sandbox.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
             "sh", "timeout", str(LIFETIME), "chromium", *FLAGS,
             f"--user-data-dir={self.profile.name}",
             *(["--no-sandbox"] if os.geteuid() == 0 else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread = b""
        self.calls = 0
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True,
                                 **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1280, 900)

    def close(self) -> None:
        self.process.terminate()
        self.process.communicate()
        self.profile.cleanup()

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        self.process.stdin.write(json.dumps(
            {"id": self.calls, "method": method, "params": parameters,
             **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = os.read(self.process.stdout.fileno(), 1 << 20)
                if not more:
                    raise Failure(f"chromium ended during {method}")
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if "error" in message:
                raise Failure(f"{method}: {message['error']}")
            if message.get("id") == self.calls:
                return message["result"]
            self.events.append(message)

    def value(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script,
                           returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise Failure(f"{script}: {answer['result']}")
        return answer["result"].get("value")

    def each(self, selector: str, what: str = "e.textContent") -> list[Any]:
        """WHAT, of each element e that SELECTOR finds."""
        return list(self.value(f"[...document.querySelectorAll("
                               f"{json.dumps(selector)})].map(e => {what})"))

    def wait_for_heading(self, start: str) -> None:
        """Wait until a view whose heading has that START has been painted."""
        deadline = time.monotonic() + PATIENCE
        while not any(text.startswith(start) for text in self.each("h2")):
            if time.monotonic() > deadline:
                raise Failure(f"no heading {start}: {self.complaints()}")
            time.sleep(0.02)
        self.value("new Promise(r => requestAnimationFrame("
                   "() => setTimeout(r)))")

    def open(self, page: Path) -> None:
        self.call("Page.navigate", url=page.resolve().as_uri())
        self.wait_for_heading("Summary")

    def click(self, selector: str) -> None:
        self.value(f"document.querySelector({json.dumps(selector)})"
                   ".scrollIntoView({block: 'nearest'})")
        box = self.each(selector, "e.getClientRects()[0].toJSON()")[0]
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left",
                      clickCount=1, x=box["x"] + 4, y=box["y"] + 4)

    def search(self, text: str) -> None:
        self.click("#filter")
        self.value("document.activeElement.select()")
        self.call("Input.insertText", text=text)

    def choose(self, name: str) -> None:
        """Find the function NAME and open it, as a user does."""
        self.search(name)
        self.click("#functions a")
        self.wait_for_heading(name)

    def press_enter(self) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key="Enter",
                      text="\r", windowsVirtualKeyCode=13)

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width,
                  height=height, deviceScaleFactor=1, mobile=False)

    def screenshot(self, name: str) -> None:
        width, height = self.value(
            "[innerWidth, document.documentElement.scrollHeight]")
        shot = self.call("Page.captureScreenshot", captureBeyondViewport=True,
                         clip={"x": 0, "y": 0, "width": width, "scale": 1,
                               "height": min(height, 3000)})
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / f"{name}.png").write_bytes(
            base64.b64decode(shot["data"]))

    def complaints(self) -> list[Any]:
        """Errors and dialogs, and requests for anything but a page."""
        return [event for event in self.events if event["method"] in (
            "Runtime.exceptionThrown", "Log.entryAdded",
            "Page.javascriptDialogOpening")
            or (event["method"] == "Network.requestWillBeSent"
                and event["params"]["type"] != "Document")]
