"""Tests of tailor-diffenc on the machine with modes.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import random
import re
import struct
import subprocess
from pathlib import Path

from meter.harness import METER

from .test_tool import WORK, Harness

HEADER = struct.Struct(">4sBBIIIII")
REPAIR_BYTES = 7

# The loop names only direct registers, but in an order that no ring suits.
DIRECT_LOOP = """
        li $2, 50
1:      addu $19, $18, $17
        addu $16, $19, $30
        addiu $2, -1
        bnez $2, 1b
        addu $17, $16, $3"""
# One register beyond the direct ones, behind a join.
BRANCHY_LOOP = """
        li $2, 50
1:      andi $3, $2, 1
        beqz $3, 2f
        nop
        addiu $4, 1
2:      addiu $8, 1
        addiu $2, -1
        bnez $2, 1b
        nop
        jr $31
        nop"""


def random_body(pick: random.Random) -> str:
    """Sums, branches forwards, short loops and calls."""
    def work() -> str:
        return "addu ${}, ${}, ${}".format(
            *pick.choices([3, 4, 8, 9, 15, 16, 18, 19, 20, 30], k=3))

    lines = []
    for n in range(40):
        test = f"andi $2, $22, {pick.randint(1, 7)}"
        label = f"L{min(40, n + pick.randint(1, 3))}"
        lines += [f"L{n}:", pick.choice([
            work(), "nop", f"jal helper; {work()}", f"b {label}; {work()}",
            f"{test}; beqz $2, {label}; {work()}",
            f"{test}; bnezl $2, 1f; {work()}; nop; 1:",
            f"li $2, 3; 1: {work()}; addiu $2, -1; bnez $2, 1b; nop"])]
    return "\n".join([*lines, "L40:"])


class ModesTest(Harness):
    def profiled(self, program: Path) -> list[str]:
        subprocess.run([METER, "-q", "-o", "run.json", program],
                       cwd=self.folder, check=True)
        return ["--profile", "run.json"]

    def repairs_run(self, program: Path, function: str, *options: str) -> int:
        self.round_trip(program, *options)
        found = re.search(rf" {function}, of \d+ bytes, ran (\d+) repairs",
                          self.tool("follow", "-f", "stream", program))
        return int(found[1]) if found else 0

    def test_compiled_functions(self) -> None:
        program = self.compile("work.c", "only=diffenc",
                               "diffenc-registers=auto", "diffenc-sweeps=12",
                               source=WORK.with_name("crowded.h"))
        self.round_trip(program, "--modes", "functions")
        counts = self.tool("count", "--modes", "functions", program)
        self.assertRegex(counts, r"\nmix\t\d+\t\d+\t16\t16\t0\n")
        self.assertRegex(counts, r"\ncrowded\t\d+\t\d+\t(1[7-9]|2\d)\t")

    def test_a_loop_takes_its_own_mode(self) -> None:
        ring = "; ".join(f"addu ${n}, ${n + 1}, ${n + 2}" for n in (8, 11) * 4)
        program = self.build_loop(
            "jal helper; nop", 4, f"{ring}; {DIRECT_LOOP}; jr $31; nop")
        options = self.profiled(program)
        by_function, by_loop = (
            self.repairs_run(program, "helper", "--modes", unit, *options)
            for unit in ("functions", "loops"))
        self.assertLess(by_loop, by_function)

    def test_a_repair_leaves_its_loop(self) -> None:
        program = self.build_loop("jal helper; nop", 4, BRANCHY_LOOP)
        self.assertEqual(
            self.repairs_run(program, "helper", "--modes", "functions"), 4)
        self.assertRegex(self.tool("list", "-m", "loops", program, "helper"),
                         r"set_last_reg \(\$8 of 17 with 15 reserved")

    def test_a_jump_to_a_direct_function(self) -> None:
        program = self.build_loop("bal 1f; nop; b 2f; nop; "
                                  "1: b helper; addu $19, $19, $8; 2:",
                                  4, "jr $31; addu $18, $19, $19")
        self.assertEqual(
            self.repairs_run(program, "helper", "--modes", "loops"), 0)

    def test_random_programs(self) -> None:
        for seed in range(12):
            with self.subTest(seed=seed):
                program = self.build_loop(random_body(random.Random(seed)), 9,
                                          "jr $31; addu $19, $9, $18")
                self.round_trip(program, "--modes", "loops",
                                "--bits", "43"[seed % 3 == 0],
                                *(self.profiled(program) if seed % 2 else []))

    def test_bad_streams_and_options(self) -> None:
        program = self.build_loop("jal helper; nop", 4, BRANCHY_LOOP)
        self.round_trip(program, "--modes", "loops")
        whole = (self.folder / "stream").read_bytes()
        *start, repairs, fields = HEADER.unpack_from(whole)
        mode = HEADER.size + REPAIR_BYTES - 2
        for contents, message in [
                (whole[:mode] + b"\41" + whole[mode + 1:], "no such mode"),
                (whole[:mode] + b"\20\20" + whole[mode + 2:], "malformed"),
                (HEADER.pack(*start, repairs - 1, fields) + whole[mode + 2:],
                 "differently|not what was encoded")]:
            (self.folder / "bad").write_bytes(contents)
            self.assertRegex(self.complaint("decode", "bad", "blank", "out"),
                             message)
        self.assertIn("'loops'", self.complaint("count", "-m", "x", program))
        self.assertIn("its own", self.complaint("count", "-m", "loops",
                                                "-r", "0", program))
