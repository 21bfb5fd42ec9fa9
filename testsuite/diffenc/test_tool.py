"""Tests of tailor-diffenc.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import re
import struct
import subprocess
from pathlib import Path

from bench.common import plugin_flags
from meter.harness import METER, MeterTest

from .measure import TOOL

WORK = Path(__file__).resolve().parents[1] / "tailor.dg/diffenc/fires.c"
HEADER = struct.Struct(">4sBBIIIIII")
REPAIR_BYTES = 5

# A join whose rare path leaves $12 and whose usual one leaves $9; an annulled
# slot; and a call.
PATHS = """
        andi $8, $s6, 7
        bnez $8, 1f
        move $9, $8
        addiu $12, $9, 1
1:      addiu $10, $9, 1
        beqzl $10, 2f
        addiu $20, $10, 1
2:      jal helper
        addu $3, $2, $4"""
HELPER = "jr $ra; addiu $2, $3, 1"


class Harness(MeterTest):
    def tool(self, *arguments: str | Path, status: int = 0) -> str:
        done = subprocess.run([TOOL, *arguments], cwd=self.folder, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def complaint(self, *arguments: str | Path) -> str:
        return self.tool(*arguments, status=125)

    def round_trip(self, program: Path, *options: str) -> None:
        self.tool("encode", *options, program, "stream", "blank")
        self.tool("decode", "stream", "blank", "rebuilt")
        self.assertNotEqual((self.folder / "blank").read_bytes(),
                            program.read_bytes())
        self.assertEqual((self.folder / "rebuilt").read_bytes(),
                         program.read_bytes())
        self.assertIn("decoded exactly",
                      self.tool("follow", "stream", program))

    def compile(self, name: str, *arguments: str, source: Path = WORK) -> Path:
        return self.build(name, f'#include "{source}"', "-O2", "-static",
                          *plugin_flags(Path(os.environ["TAILOR_PLUGIN"]),
                                        arguments))


class ToolTest(Harness):
    def out_of_range(self, program: Path, function: str) -> int:
        rows = (row.split("\t") for row in
                self.tool("count", program).splitlines())
        return next(int(row[3]) for row in rows if row[0] == function)

    def test_whole_programs(self) -> None:
        program = self.compile("work.c", "enable=diffenc")
        self.round_trip(program)
        self.round_trip(program, "--bits", "3", "--reserved", "none")

    def test_big_endian(self) -> None:
        self.round_trip(self.build_loop(PATHS, 20, HELPER, "-EB"))

    def test_the_pass_lowers_the_count(self) -> None:
        program = self.compile("work.c", "only=diffenc")
        self.assertLess(self.out_of_range(program, "mix"),
                        0.6 * self.out_of_range(program, "stock_mix"))

    def test_count_and_delay(self) -> None:
        program = self.build_loop("", 1, "addu $3, $1, $2; addu $2, $3, $5")
        self.assertEqual(self.out_of_range(program, "helper"), 1)
        self.assertRegex(self.tool("list", program, "helper"),
                         r"set_last_reg \(\$2, 2\)\n +\w+  0 2 0 ")

    def test_repairs_go_on_the_cold_edge(self) -> None:
        program = self.build_loop(PATHS, 20, HELPER)
        subprocess.run([METER, "-q", "-o", "run.json", program],
                       cwd=self.folder, check=True)
        listing = self.tool("list", "-p", "run.json", program, "__start")
        self.assertRegex(
            listing, r"set_last_reg \(\$9, 2\)\n.*addiu \$t4, \$t1, 1\n"
            r".*addiu \$t2, \$t1, 1\n")

    def test_every_repair_is_needed(self) -> None:
        program = self.build_loop(PATHS, 20, HELPER)
        self.round_trip(program)
        whole = (self.folder / "stream").read_bytes()
        *start, repairs, fields = HEADER.unpack_from(whole)
        self.assertGreater(repairs, 5)
        caught = 0
        for number in range(repairs):
            at = HEADER.size + number * REPAIR_BYTES
            (self.folder / "less").write_bytes(
                HEADER.pack(*start, repairs - 1, fields)
                + whole[HEADER.size:at] + whole[at + REPAIR_BYTES:])
            self.assertRegex(self.complaint("decode", "less", "blank", "out"),
                             "unknown at|differently|not what was encoded")
            log = subprocess.run([TOOL, "follow", "less", program], text=True,
                                 cwd=self.folder, capture_output=True).stderr
            caught += bool(re.search("decodes wrongly|unknown at", log))
        # A real caller may happen to leave the value that a repair sets.
        self.assertGreaterEqual(caught, repairs - 2)

    def test_bad_streams(self) -> None:
        self.round_trip(self.build_loop(PATHS, 20, HELPER))
        whole = (self.folder / "stream").read_bytes()
        for contents, message in [
                (b"", "not a stream"), (whole[:9], "truncated"),
                (whole[:-1], "truncated"), (whole + b"x", "after its end"),
                (b"TDIF\4" + whole[5:], "version 4")]:
            (self.folder / "bad").write_bytes(contents)
            self.assertIn(message,
                          self.complaint("decode", "bad", "blank", "out"))
        other = self.build_loop(PATHS, 21, HELPER)
        self.assertIn("not made from",
                      self.complaint("decode", "stream", other, "out"))
        self.assertIn("not made from",
                      self.complaint("follow", "stream", other))

    def test_bad_programs_and_options(self) -> None:
        self.assertIn("not a MIPS executable", self.complaint("count", TOOL))
        compressed = self.build("micro.c", "void __start (void) {}",
                                "-mmicromips", "-static", "-nostdlib")
        self.assertIn("microMIPS", self.complaint("count", compressed))
        program = self.build_loop("", 1)
        self.assertIn("1 to 5", self.complaint("count", "-b", "x", program))
        self.assertIn("'sp'", self.complaint("count", "-r", "sp", program))
        self.assertIn("no function", self.complaint("list", program, "f"))
