"""Runs GCC's C torture tests and its C++ exception tests.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import functools
import re
from pathlib import Path

from bench import common
from bench.common import Failure

from .compare import Case, compare
from .suite import Suite, make_parser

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
    """GCC's testsuite folder, from GCC's own version if that is installed."""
    major = common.ask(gcc, "-dumpversion").split(".")[0]
    archives = [archive for version in (major, "*") for archive in
                sorted(Path("/usr/src").glob(f"gcc-{version}/gcc-*.tar.*"))]
    if not archives:
        raise Failure("GCC's tests are missing: install the Debian package "
                      f"gcc-{major}-source, or run ./bootstrap suites")

    def unpack(folder: Path) -> None:
        common.run(["tar", "-xf", archives[0], "--strip-components=3",
                    "--wildcards", "*/gcc/testsuite/gcc.c-torture",
                    "*/gcc/testsuite/g++.dg/eh"], folder)

    return common.cached(f"sources/{archives[0].name}", unpack)[0]


def make_case(root: Path, part: str, source: Path, flags: list[str]) -> Case:
    """The test's own options apply, but for its level of optimisation."""
    text = source.read_text(errors="replace")
    own = [flag for options in OPTIONS.findall(text)
           for flag in options.split()
           if not flag.startswith(("-O", "-fdump-"))]
    runs = part == "execute" or re.search(r"dg-do\s+run", text)
    return Case(str(source.relative_to(root)), source, (*flags, *own),
                RUN_SECONDS if runs else 0)


def main() -> bool:
    parser = make_parser("check-torture", __doc__)
    parser.add_argument("--parts", type=common.comma_list, default=[*PARTS],
                        metavar="A,B", help=f"some of {', '.join(PARTS)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part '{unknown.pop()}'")
    suite = Suite(parser.prog, options)
    root = unpack_tests(suite.gcc)
    tests = suite.choose(
        [(part, source) for part in options.parts for pattern in PARTS[part]
         for source in sorted(root.glob(pattern))],
        lambda test: str(test[1].relative_to(root)))
    cases = [make_case(root, part, source, flags)
             for flags in options.flags or [["-O2"]] for part, source in tests]
    return suite.conclude(suite.each(cases, functools.partial(compare, suite),
                                     lambda case: case.title))


if __name__ == "__main__":
    common.exit_with("check-torture", main)
