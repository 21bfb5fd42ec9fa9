"""Running a script on a page in headless Firefox.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from bench.common import Failure, require

from .browser import LIFETIME, SCREENSHOTS

# Scripts may print, and no host can be found.
SETTINGS = """user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
"""


def value_in_firefox(page: Path, script: str) -> Any:
    """The value of SCRIPT once PAGE is drawn.  Leave a screenshot."""
    require("firefox-esr", "firefox-esr")
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "user.js").write_text(SETTINGS)
        copy = Path(folder, "page.html")
        copy.write_text(f"{page.read_text()}<script>dump('value ' "
                        f"+ JSON.stringify({script}) + '\\n')</script>")
        done = subprocess.run(
            ["firefox-esr", "--headless", "--profile", folder, "--screenshot",
             str(SCREENSHOTS.resolve() / "firefox.png"), copy.as_uri()],
            capture_output=True, text=True, timeout=LIFETIME)
    if printed := re.search("^value (.*)", done.stdout, re.MULTILINE):
        return json.loads(printed[1])
    raise Failure(f"firefox ran no script: {done.stdout}{done.stderr}")
