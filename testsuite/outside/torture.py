"""Runs GCC's C torture tests and its C++ exception tests.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import functools
import re
from pathlib import Path

from bench import common

from .compare import Case, compare
from .gcc_source import unpack
from .suite import Suite, add_list_option, make_parser

RUN_SECONDS = 20

PARTS = {
    "execute": ["gcc.c-torture/execute/*.c", "gcc.c-torture/execute/ieee/*.c"],
    "compile": ["gcc.c-torture/compile/*.c"],
    "eh": ["g++.dg/eh/*.C"],
}

# Options that a test asks for on every target.
OPTIONS = re.compile(
    r'\{\s*dg-(?:additional-)?options\s+(?:\{\s*)?"([^"]*)"\s*\}')


def unpack_tests(gcc: str) -> Path:
    """GCC's testsuite folder."""
    return unpack(gcc, "tests", 3, "gcc/testsuite/gcc.c-torture",
                  "gcc/testsuite/g++.dg/eh")


def sources(root: Path, part: str) -> list[Path]:
    return [source for pattern in PARTS[part]
            for source in sorted(root.glob(pattern))]


def make_case(root: Path, part: str, source: Path, flags: list[str]) -> Case:
    """The test's own options apply, but for its level of optimisation."""
    text = source.read_text(errors="replace")
    own = [flag for options in OPTIONS.findall(text)
           for flag in options.split()
           if not flag.startswith(("-O", "-fdump-"))]
    runs = part == "execute" or re.search(r"dg-do\s+run", text)
    return Case(str(source.relative_to(root)), source, (*flags, *own),
                RUN_SECONDS if runs else 0)


def case_of(gcc: str, part: str, source: Path, flags: list[str]) -> Case:
    """A torture test, or for any other PART a program that prints results."""
    if part in PARTS:
        return make_case(unpack_tests(gcc), part, source, flags)
    return Case(f"{part}/{source.name}", source, tuple(flags), RUN_SECONDS,
                checks_itself=False,
                headers=tuple(sorted(source.parent.glob("*.h"))))


def main() -> bool:
    parser = make_parser("check-torture", __doc__)
    add_list_option(parser, "part", [*PARTS])
    options = parser.parse_args()
    suite = Suite(parser.prog, options)
    root = unpack_tests(suite.gcc)
    tests = suite.choose(
        [(part, source) for part in options.parts
         for source in sources(root, part)],
        lambda test: str(test[1].relative_to(root)))
    cases = [make_case(root, part, source, flags)
             for flags in options.flags or [["-O2"]] for part, source in tests]
    return suite.conclude(suite.each(cases, functools.partial(compare, suite),
                                     lambda case: case.title))


if __name__ == "__main__":
    common.exit_with("check-torture", main)
