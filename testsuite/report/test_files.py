"""tailor-report loses no file, and opens the reports of every release.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import shutil

from meter.outputs import TESTSUITE, OutputTest


class FilesTest(OutputTest):
    tool = "tailor-report"
    failure = 1

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(TESTSUITE / "report/released", self.folder / "reports")

    def test_inputs_are_spared(self) -> None:
        report = self.folder / "reports/nest.json"
        report.write_text(json.dumps({**json.loads(report.read_text()),
                                      "directory": str(self.folder)}))
        (self.folder / "nest.c").write_text("int i;\n")
        for name in ("reports/nest.json", "nest.c"):
            self.check_spares(name, "--html", "", "reports")

    def test_outputs(self) -> None:
        self.check_writes("--html", "", "reports")
        self.check_disk_fills(512, "--html", "out", "reports")
        self.check_prints("reports")

    def test_format_1(self) -> None:
        self.assertEqual(self.succeeds("--top", "99", "--studies", "reports"),
                         (self.folder / "reports/summary.txt").read_bytes())
        self.assertIn(b'"max_live":{"fp":5,"int":10}',
                      self.succeeds("--html", "/dev/stdout", "reports"))
