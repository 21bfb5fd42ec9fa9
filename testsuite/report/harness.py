"""Making reports, and running tailor-report on them.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from bench import common
from manual.machine import SOURCE
from trust.harness import PluginTest

DEMO = SOURCE / "doc/examples/demo.c"
NEST = (SOURCE / "doc/examples/nest.c").read_text()
STREAM = (SOURCE / "doc/examples/passes/prolog.c").read_text()
MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;"


class ReportTest(PluginTest):
    def make_report(self, source: str, *flags: str,
                    arguments: tuple[str, ...] = ()) -> None:
        # From GCC 14 on, threading copies a nest's outer loop.
        self.assembly(source, ["report=reports", *arguments],
                      "-mtune=24kf1_1", "-fno-thread-jumps", *flags)

    def run_metered(self, name: str, *words: str) -> Any:
        """Link the program NAME from WORDS, and save a run in NAME.json."""
        meter = Path(os.environ["TAILOR_REPORT"]).with_name("tailor-meter")
        for command in ([self.gcc, "-O2", "-mtune=24kc", "-static", *words,
                         "-o", name],
                        [str(meter), "-q", "-o", f"{name}.json", f"./{name}"]):
            subprocess.run(command, cwd=self.folder, check=True,
                           stdout=subprocess.DEVNULL)
        return json.loads((self.folder / f"{name}.json").read_text())

    def tailoring(self) -> list[str]:
        return common.plugin_flags(self.plugin, ["report=reports"])

    def report(self, *words: str,
               status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([os.environ["TAILOR_REPORT"], *words],
                              cwd=self.folder, capture_output=True, text=True,
                              timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def summary(self) -> str:
        return self.report("reports", "--top", "99", "--studies").stdout

    def unit(self) -> Any:
        """The only report."""
        name, = (self.folder / "reports").iterdir()
        return json.loads(name.read_text())

    def page_data(self, *words: str) -> Any:
        self.assertNotIn("Warning", self.report(
            "reports", "--html", "page.html", *words).stderr)
        page = (self.folder / "page.html").read_text()
        self.assertNotIn("<b>", page)
        return json.loads(re.findall('json">(.*?)</script>', page)[0])
