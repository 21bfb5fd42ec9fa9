"""Builds small programs and runs the meter on them.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

METER = Path("build/bin/tailor-meter").resolve()

# $s7 points to 64 KiB of data.  The loop closes with three instructions.
LOOP = """
        .set noreorder
        .set noat
        .globl __start
        .type __start, @function
__start:
        li $s6, {trips}
        lui $s7, %hi(data)
        addiu $s7, %lo(data)
        sw $s7, 0($s7)
        .balign 32
loop:   {body}
        addiu $s6, -1
        bnez $s6, loop
        nop
        li $v0, 4001
        li $a0, 0
        syscall
        .size __start, . - __start
        .type helper, @function
helper: {helper}
        .size helper, . - helper
        .bss
        .balign 32
data:   .space 65536
"""


class MeterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(
            tempfile.TemporaryDirectory(prefix="é, ")))

    def build(self, name: str, text: str, *flags: str) -> Path:
        source = self.folder / name
        source.write_text(text)
        subprocess.run([os.environ["TAILOR_GCC"], source, *flags,
                        "-o", source.with_suffix("")], check=True)
        return source.with_suffix("")

    def build_loop(self, body: str, trips: int, helper: str = "",
                   endian: str = "-EL") -> Path:
        return self.build(
            f"loop{trips}.s",
            LOOP.format(body=body, trips=trips, helper=helper), endian,
            "-static", "-nostdlib", "-mno-abicalls", "-fno-pic")

    def meter(self, *arguments: str | Path,
              status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([METER, *arguments], cwd=self.folder, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def measure(self, program: Path) -> Any:
        profile = program.with_suffix(".json")
        self.meter("-o", profile, program)
        return json.loads(profile.read_text())
