"""Checks that options of every form are found, and made acceptable.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import unittest

from . import draw, options


class OptionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.gcc = os.environ["TAILOR_GCC"]

    def test_forms(self) -> None:
        groups = options.groups(self.gcc)
        for group, expected in {
                "target": {"-mxgot", "-mno-branch-likely", "-mabi=n32",
                           "-mips1", "-mips16", "-G8", "-mcode-readable=no"},
                "cpu": {"-march=vr4300", "-mtune=74kc"},
                "optimizer": {"-Os", "-O3", "-fno-thread-jumps",
                              "-fira-region=all", "-falign-labels=1024"},
                "common": {"-fPIC", "-ffixed-16", "-finstrument-functions"},
                "debug": {"-g", "-g -gsplit-dwarf"},
                "assembler": {"-Wa,--relax-branch", "-Wa,-O0"}}.items():
            self.assertLessEqual(expected, set(groups[group]))

    def test_company(self) -> None:
        self.assertIn("-mno-abicalls",
                      draw.accompany(self.gcc, "-mabi=eabi") or [])
        self.assertIsNone(draw.accompany(self.gcc, "-mips16", "-mmicromips"))

    def test_worth(self) -> None:
        self.assertTrue(draw.single(self.gcc, "common", "-fcommon"))
        self.assertIsNone(draw.single(self.gcc, "common", "-fno-show-column"))
        self.assertTrue(draw.single(self.gcc, "cpu", "-march=vr4300"))
        self.assertIsNone(draw.single(self.gcc, "cpu", "-march=4300"))
