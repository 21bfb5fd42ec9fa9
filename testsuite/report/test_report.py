"""tailor-report, on reports that the plugin has just written.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import os
import re
import subprocess

from trust.harness import PluginTest

SOURCE = """
void scale (int *restrict to, const int *restrict from, int n)
{
  for (int i = 0; i < n; ++i) to[i] = from[i] * n; /* </script><b>x */
}
"""


class ReportTest(PluginTest):
    def setUp(self) -> None:
        super().setUp()
        for output in ("a.s", "b.s"):
            self.compile(SOURCE, ["report=reports", "enable=unroll"],
                         "-o", output)

    def report(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([os.environ["TAILOR_REPORT"], *words],
                              cwd=self.folder, capture_output=True, text=True)

    def test_summary_merges_repeats(self) -> None:
        done = self.report("reports")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("2 units, 1 functions", done.stdout)
        self.assertIn("scale (test.c:2)", done.stdout)
        self.assertEqual(done.stdout.count("test.c:4: scale: nest"), 1)
        self.assertRegex(done.stdout, r"Depth 1: .* 100% fit")

    def test_damaged_files_are_named_and_skipped(self) -> None:
        (self.folder / "reports/cut.json").write_text('{"format": 1, "fun')
        (self.folder / "reports/later.json").write_text('{"format": 99}')
        done = self.report("reports")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cut.json", done.stderr)
        self.assertRegex(done.stderr, "later.json.*later version")
        self.assertIn("2 units", done.stdout)

    def test_source_stays_text_in_the_page(self) -> None:
        self.assertEqual(
            self.report("reports", "--html", "page.html").returncode, 0)
        page = (self.folder / "page.html").read_text()
        self.assertNotIn("<b>", page)
        data = json.loads(re.findall('json">(.*?)</script>', page)[0])
        self.assertEqual(list(data["sources"].values()),
                         [SOURCE.splitlines()])

    def test_bad_folders(self) -> None:
        for words, cause in ((["absent"], "absent"), (["."], "no reports"),
                             (["reports", "--html", "absent/p"], "absent/p")):
            done = self.report(*words)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
