"""tailor-report, with runs of the meter.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re

from manual.machine import SOURCE

from .harness import DEMO, ReportTest

SPIN = """static __attribute__ ((noipa)) void
spin (void) { for (volatile int i = 0; i < TRIPS; i++); }
"""


def rows(summary: str, heading: str) -> list[list[str]]:
    """The words in each row of the table with that HEADING."""
    table, = (part for part in summary.split("\n\n") if heading in part)
    return [line.split() for line in table.splitlines()[1:]
            if "Try:" not in line]


class RunTest(ReportTest):
    def measured(self, *words: str) -> str:
        return self.report("reports", "--top", "9999", "--run", "fast.json",
                           *words).stdout

    def test_gains_add_up_to_the_meter_s(self) -> None:
        stock = self.run_metered("stock", str(DEMO))["cycles"]
        fast = self.run_metered("fast", "-g", str(DEMO),
                                *self.tailoring())["cycles"]
        summary = self.measured("--stock", "stock.json")
        self.assertIn(f"took {fast} modelled cycles, at {stock / fast:.3f} ",
                      summary)
        for heading in ("by cause", "by function"):
            self.assertEqual(
                [sum(int(row[column]) for row in rows(summary, heading))
                 for column in (0, 1, 3)], [stock, fast, stock - fast])
        functions = rows(summary, "by function")
        cycles = [int(row[1]) for row in functions]
        self.assertEqual(cycles, sorted(cycles, reverse=True))
        main, = (int(row[1]) for row in functions if row[4] == "main")
        self.assertEqual(main, sum(int(row[0]) for row
                                   in rows(summary, "by line")
                                   if row[4] == "main:"))

    def test_a_kernel_s_cycles_stand_beside_the_prediction(self) -> None:
        self.run_metered("fast", str(SOURCE / "bench/nests/polynomial.c"),
                         "-mtune=24kf1_1", *self.tailoring())
        row, = rows(self.measured("--studies"), "Interleaved nests")
        self.assertEqual(row[0], "4")
        self.assertLessEqual(int(row[1].split("+")[1]),
                             int(row[2].split("+")[1]))
        self.assertAlmostEqual(float(row[3]), float(row[4]),
                               delta=float(row[4]) / 4)

    def test_the_hot_line_comes_first(self) -> None:
        """Its function has a namesake, and a guess would rank that higher."""
        (self.folder / "cold.c").write_text(
            f"#define TRIPS 900\n{SPIN}void cold (void) {{ spin (); }}")
        (self.folder / "hot.c").write_text(
            f"#define TRIPS 9\n{SPIN}void cold (void); int main (void) "
            "{ cold (); for (int i = 0; i < 5000; i++) spin (); }")
        self.run_metered("fast", "-g", "cold.c", "hot.c", *self.tailoring())
        summary = self.measured()
        self.assertEqual(rows(summary, "by line")[0][2], "hot.c:3,")
        self.assertEqual(rows(summary, "by function")[0][2:],
                         ["spin", "(hot.c:3)"])
        self.assertIn("cold.c:3, in spin: ", summary)

    def test_without_lines_it_says_how_to_get_them(self) -> None:
        self.run_metered("fast", str(DEMO), *self.tailoring())
        self.assertRegex(self.measured(), re.compile(
            "compile with -g.*cycles of their functions", re.DOTALL))

    def test_inputs_are_checked_and_spared(self) -> None:
        self.run_metered("fast", str(DEMO), *self.tailoring())
        for name in ("fast.json", "fast"):
            before = (self.folder / name).read_bytes()
            self.report("reports", "--run", "fast.json", "--html", name,
                        status=1)
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.run_metered("other", str(DEMO))
        (self.folder / "other").replace(self.folder / "fast")
        self.assertIn("has changed since the run", self.report(
            "reports", "--run", "fast.json", status=1).stderr)
