"""Checks that the benchmark notices changes and wrong output.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import contextlib
import dataclasses
import io
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from . import board, configs, tables
from .__main__ import run_builds
from .build import Build, Result, Tools, Workload
from .common import ask
from .prepare import units_of
from .programs import Program

SOURCE = """
#include <stdio.h>
#include <time.h>
int main (void)
{
  for (volatile int i = 0; i < TRIPS; i++);
  printf ("%d %ld", ANSWER, (long) time (0));
}
"""


class BuildTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(
            tempfile.TemporaryDirectory(prefix="é ")))
        self.enterContext(mock.patch.dict(
            os.environ, TAILOR_CACHE=str(self.folder / "cache")))
        self.tools = Tools(os.environ["TAILOR_GCC"],
                           Path("build/bin/tailor-meter").resolve(), None,
                           "", "")

    def measure(self, trips: str, answer: str) -> Result | None:
        """Build in the same folder each time, as a user would."""
        source = self.folder / "test.c"
        source.write_text(f"#define TRIPS {trips}\n{SOURCE}")
        program = Program("test", None, "", driver=source)
        build = Build(self.tools, Workload(program, units_of(program), {}),
                      configs.parse_config(f"x: stock -DANSWER={answer}"),
                      ["-O2"], self.folder / "out")
        with contextlib.redirect_stderr(io.StringIO()):
            return run_builds([build], 1).get(build)

    def test_verdicts(self) -> None:
        stock = self.measure("400000", "1")
        for trips, answer, expected in (("400000", "1", r"^1\.000$"),
                                        ("200000", "1", r"^1\.9"),
                                        ("200000", "2", "WRONG"),
                                        ("200000", "?", "FAILED"),
                                        ("*(int *) 0", "1", "FAILED")):
            cell, mean = tables.ratio_cells(
                tables.RATIOS["speed"], {"test": stock},
                {"test": self.measure(trips, answer)})
            self.assertRegex(cell, expected)
            self.assertEqual(mean == "-", cell.isalpha())

    def test_static_functions_are_trained(self) -> None:
        source = self.folder / "test.c"
        source.write_text("""
            #include <stdio.h>
            __attribute__ ((noipa)) static void rare (void) { puts ("?"); }
            int main (int n) { if (n > 5) rare (); return puts ("!") < 0; }""")
        program = Program("test", None, "", driver=source)
        build = Build(self.tools, Workload(program, units_of(program), {}),
                      configs.peer("trained"), ["-O2"], self.folder / "out")
        with contextlib.redirect_stderr(io.StringIO()):
            run_builds([build], 1)
        symbols = ask(self.tools.binutil("objdump"), "-t",
                      str(build.folder / "test.o"))
        self.assertRegex(symbols, r"\.text\.unlikely\s.*rare")

    def builds(self, tools: Tools, *texts: str) -> dict[Build, Result]:
        source = self.folder / "test.c"
        source.write_text(SOURCE)
        program = Program("test", None, "", driver=source)
        workload = Workload(program, units_of(program), {})
        chosen = [configs.STOCK, *map(configs.parse_config, texts)]
        with contextlib.redirect_stderr(io.StringIO()):
            return run_builds([Build(
                tools, workload, config, ["-O2", "-DANSWER=1",
                                          "-DTRIPS=4000000"],
                self.folder / config.name) for config in chosen], 1)

    def test_error_of_the_mean(self) -> None:
        def result(*placements: int) -> Result:
            return Result(1, [*placements], {}, "", None, None, 1, 1)

        # The means of the two placements are 2 and 8.
        self.assertEqual(
            tables.ratio_cells(tables.RATIOS["speed"],
                               {"a": result(4, 16), "b": result(1, 4)},
                               {"a": result(1, 1), "b": result(1, 1)}),
            ["8.000±6.000", "2.000±1.500", "4.0000±3.0000"])

    def test_model_reaches_the_meter(self) -> None:
        usual, = self.builds(self.tools).values()
        other, = self.builds(dataclasses.replace(self.tools, model=(
            "--core", "r3000", "--placements", "3"))).values()
        self.assertEqual((len(usual.placements), len(other.placements)),
                         (0, 3))
        self.assertGreater(other.cycles, usual.cycles)

    def test_board(self) -> None:
        archive = self.folder / "board.tar.gz"
        board.pack(archive, self.builds(
            self.tools, "half: stock -UTRIPS -DTRIPS=2000000",
            "other: stock -UANSWER -DANSWER=2"))
        shutil.unpack_archive(archive, self.folder)
        machine = ask(self.tools.gcc, "-dumpmachine").split("-")[0]

        def run(emulator: str) -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                [self.folder / "tailor-board/run", "0"], text=True,
                env={**os.environ, "EMULATOR": emulator}, capture_output=True)

        done = run(f"qemu-{machine}")
        self.assertRegex(done.stdout, r"test +half +[\d.]+ +(1\.99|2\.00)\d\n"
                                      r"test +other +WRONG +1\.000\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn("test does not run here", run("false").stderr)

    def test_parse_config(self) -> None:
        self.assertEqual(
            configs.parse_config("a: only=b,c -O3 verify"),
            configs.Config("a", ("-O3",), ("only=b,c", "verify")))
        self.assertEqual(configs.parse_config("tailor").plugin_arguments, ())
