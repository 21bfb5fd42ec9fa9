"""Plants differences, which the outside suites must find.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import contextlib
import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from .compare import Case, compare, reproducer_folder
from .suite import Suite, Verdict, make_parser


class CompareTest(unittest.TestCase):
    def check(self, stock: str, tailor: str, verdict: Verdict,
              seconds: int = 5, checks_itself: bool = True) -> None:
        """Compare a main whose body is STOCK with one whose body is TAILOR."""
        folder = Path(self.enterContext(
            tempfile.TemporaryDirectory(prefix="é ")))
        self.enterContext(mock.patch.dict(os.environ,
                                          TAILOR_CACHE=str(folder)))
        suite = Suite("test", make_parser("test", "Test").parse_args(
            ["--gcc", os.environ["TAILOR_GCC"], "--out", str(folder),
             "--config=only=none -DPLANTED"]))
        source = folder / "test.c"
        source.write_text("int puts (const char *);\nint main (void) {\n"
                          f"#ifdef PLANTED\n{tailor}\n#else\n{stock}\n"
                          "#endif\n}\n")
        case = Case("test", source, ("-O2",), seconds, checks_itself)
        with contextlib.redirect_stdout(io.StringIO()):
            self.assertEqual(compare(suite, case), verdict)
            self.assertEqual(compare(suite, case), verdict, "from the cache")
        kept = reproducer_folder(suite, case)
        self.assertEqual(kept.exists(), verdict is Verdict.DIFFERENT)
        if kept.exists():
            subprocess.run(["./reproduce.sh"], cwd=kept, check=True,
                           capture_output=True)

    def test_same_code(self) -> None:
        self.check("return 0;", "return 0;", Verdict.SAME_CODE)

    def test_harmless_change(self) -> None:
        self.check("", 'asm ("nop");', Verdict.RAN)

    def test_wrong_status(self) -> None:
        self.check("", "return 1;", Verdict.DIFFERENT)

    def test_wrong_output(self) -> None:
        self.check('puts ("a");', 'puts ("b");', Verdict.DIFFERENT,
                   checks_itself=False)

    def test_compile_error(self) -> None:
        self.check("", "?", Verdict.DIFFERENT)

    def test_link_error(self) -> None:
        self.check("", "void absent (void); absent ();", Verdict.DIFFERENT)

    def test_bad_assembly(self) -> None:
        self.check("", 'asm ("?");', Verdict.DIFFERENT, seconds=0)

    def test_assembler_warning(self) -> None:
        self.check("", 'asm (".warning");', Verdict.DIFFERENT)
        self.check('asm (".warning");', 'asm (".warning; nop");', Verdict.RAN)

    def test_stock_fails_too(self) -> None:
        self.check("return 1;", "return 2;", Verdict.SKIPPED)
