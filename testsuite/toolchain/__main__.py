"""Builds tailor for a bare-metal GCC, and runs its code on a bare board.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import dataclasses
import functools
import os
import sys
from pathlib import Path

from bench import common
from bench.common import Failure
from outside import torture
from outside.compare import Case, Platform, both_sides, compare
from outside.suite import Suite, add_list_option, make_parser
from trust.variants import KERNELS

from . import cross

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]

# Those of libdragon's flags that change the code.
FLAGS = ("-O2 -march=vr4300 -mtune=vr4300 -falign-functions=32 "
         "-ffunction-sections -fdata-sections -ffast-math -ftrapping-math "
         "-fno-associative-math")

# An R4000 has the VR4300's insns, and traps on later ones.
QEMU = ("qemu-system-mips64", "-M", "malta", "-cpu", "R4000", "-m", "64",
        "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot",
        "-chardev", "stdio,id=console",
        "-semihosting-config", "enable=on,chardev=console", "-kernel")


def install_tailor(gcc: Path, folder: Path, jobs: int) -> Path:
    """Follow doc/installing.md in FOLDER, and return the installed plugin."""
    print(f"building tailor in {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    common.remembered(
        folder / ".configured", f"{gcc} {os.environ.get('CXXFLAGS')}",
        lambda: common.run(
            [SOURCE / "configure", f"--with-target-gcc={gcc}",
             f"--prefix={folder}/prefix"], folder).seconds)
    # The make that started this suite must not steer this one.
    for goal in "all", "install":
        common.run(["env", "MAKEFLAGS=", "make", f"-j{jobs}", goal], folder)
    common.run([gcc, "-fplugin=tailor", "-fsyntax-only", "-xc", "-"])
    return Path(common.ask(str(gcc), "-print-file-name=plugin/tailor.so"))


def platform(gcc: str) -> Platform:
    sources = [HERE / "start.S", HERE / "board.c"]
    script = HERE / "board.ld"
    folder, _ = common.cached(
        f"toolchain/board-{common.digest(gcc, script, *sources)}",
        lambda into: common.run([gcc, "-O1", "-c", *sources], into).output)
    return Platform(
        first=("-nostartfiles", f"-T{script}", f"{folder}/start.o"),
        last=(f"{folder}/board.o", "-lm", "-lc"), emulator=QEMU)


def make_case(suite: Suite, part: str, source: Path, flags: list[str]) -> Case:
    case = torture.case_of(suite.gcc, part, source, flags)
    return dataclasses.replace(case, platform=platform(suite.gcc))


def try_board(suite: Suite, flags: list[str]) -> None:
    """On a broken board every test would pass, or be merely assembled."""
    for macro, expected in (("PASS", "exit 0 1.5 -42"), ("ABORT", "exit 1"),
                            ("TRAP", "exit 130")):
        case = make_case(suite, "self-test", HERE / "self-test.c",
                         [*flags, f"-D{macro}"])
        with both_sides(suite, case) as (stock, _):
            if (found := stock.behaviour()) != expected:
                raise Failure(f"the board's own test gives '{found}', "
                              f"not '{expected}'")


def main() -> bool:
    parser = make_parser("check-toolchain", __doc__)
    add_list_option(parser, "part", ["kernels", "execute"])
    parser.set_defaults(gcc=None)
    options = parser.parse_args()
    if options.gcc:
        parser.error("this suite builds its own compiler")
    common.require(QEMU[0], "qemu-system-mips")
    gcc = cross.compiler(options.jobs)
    options.gcc = str(gcc)
    # The toolchain has room for only one installed plugin.
    with common.locked(gcc.parents[1], announce=True):
        options.plugin = options.plugin or install_tailor(
            gcc, options.out.resolve() / "tailor", options.jobs)
        suite = Suite(parser.prog, options)
    tests = suite.choose(
        [(part, source) for part in options.parts for source in (
            sorted(KERNELS.glob("*.c")) if part == "kernels"
            else torture.sources(torture.unpack_tests(suite.gcc), part))],
        lambda test: str(test[1]))
    rounds = options.flags or [FLAGS.split()]
    for flags in rounds:
        try_board(suite, flags)
    cases = [make_case(suite, *test, flags)
             for flags in rounds for test in tests]
    return suite.conclude(suite.each(cases, functools.partial(compare, suite),
                                     lambda case: case.title))


if __name__ == "__main__":
    common.exit_with("check-toolchain", main)
