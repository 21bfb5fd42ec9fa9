"""Compares a one-file test between the stock compiler and tailor.

Only tailor's compilation is paid for every time.  Equal assembly is not run,
and what any piece of assembly does is cached.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import contextlib
import functools
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.common import ask, digest, empty_folder, shell_line
from bench.configs import folder_name

from .suite import (Outcome, Suite, Verdict, attempt, limited, memo,
                    report_difference, write_script)

COMPILE_SECONDS = 120

# How far a piece of assembly got, where it did not get to run.
ASSEMBLED = "assembled"
REJECTED = "rejected by the assembler"
# QEMU runs some instructions whose effect on hardware is unpredictable.
WARNED = " after a warning from the assembler"


@dataclass(frozen=True)
class Platform:
    """How a program is linked and run.  The default is the compiler's own."""

    flags: tuple[str, ...] = ()
    # What goes before and after the program on the linker's command line.
    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ("-lm",)
    emulator: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    flags: tuple[str, ...]
    # The stock build's CPU time limit.  Zero for a test that is not run.
    seconds: int
    # Whether exit status 0 is proof enough.
    checks_itself: bool = True
    platform: Platform = Platform()
    # Those that may change between runs.
    headers: tuple[Path, ...] = ()
    # Whether tailor is all but sure to change its code.  The stock compiler is
    # then needed only to tell whose fault a failure is.
    will_change: bool = False

    @property
    def title(self) -> str:
        return " ".join([self.name, *(flag for flag in self.flags
                                      if not flag.startswith("-I"))])


class Side:
    """A case as one of the two compilers builds it, in a scratch folder."""

    def __init__(self, suite: Suite, case: Case, name: str,
                 folder: Path) -> None:
        self.suite = suite
        self.case = case
        self.name = name
        self.folder = folder
        driver = suite.gcc
        if case.source.suffix == ".C":
            driver = re.sub(r"gcc(?=[^/]*$)", "g++", driver)
        self.compiler = [driver, "-w", "-gno-record-gcc-switches",
                         *case.flags, *case.platform.flags,
                         f"-I{case.source.parent}"]
        self.key = digest(ask(driver, "--version"), self.compiler,
                          case.source, case.seconds, case.platform,
                          *case.headers)
        self.seconds = case.seconds
        self.uses_lto = any(flag.startswith("-flto") for flag in case.flags)
        if name == "tailor":
            self.compiler += suite.tailor_flags
            # A test near the limit must not fail by chance.
            self.seconds *= 3

    def compile_command(self) -> list[str]:
        return [*self.compiler, "-S", self.case.source.name,
                "-o", f"{self.name}.s"]

    def assemble_command(self) -> list[str]:
        return [*self.compiler, "-c", f"{self.name}.s"]

    def link_command(self) -> list[str]:
        platform = self.case.platform
        return [*self.compiler, *platform.first, f"{self.name}.s",
                *platform.last, "-o", self.name]

    def run_command(self) -> list[str]:
        return [*(self.case.platform.emulator or self.suite.emulator),
                f"./{self.name}"]

    @functools.cached_property
    def compilation(self) -> Outcome:
        return attempt(self.compile_command(), self.folder, COMPILE_SECONDS)

    def code(self) -> str | None:
        """A digest of the assembly, if there is any."""
        if self.compilation.status != 0:
            return None
        text = (self.folder / f"{self.name}.s").read_bytes()
        return digest(text.replace(bytes(self.folder), b""),
                      self.uses_lto and self.compiler)

    def behaviour(self) -> str:
        """What comes of the assembly."""
        def build(command: list[str]) -> Outcome:
            return attempt([*command, "-Wa,--warn"], self.folder,
                           COMPILE_SECONDS)

        def doubts(built: Outcome) -> str:
            return WARNED * ("Assembler messages" in built.errors)

        self.code()
        if self.seconds and (built := build(self.link_command())).status == 0:
            ran = attempt(self.run_command(), self.folder, self.seconds)
            shown = "" if self.case.checks_itself else ran.output.strip()
            return f"exit {ran.status} {shown}".strip() + doubts(built)
        built = build(self.assemble_command())
        return ASSEMBLED + doubts(built) if built.status == 0 else REJECTED

    def script(self, is_strict: bool = False) -> str:
        """If IS_STRICT, it fails at a warning from the assembler."""
        commands = [self.compile_command(), self.assemble_command()]
        if self.seconds:
            commands[1:] = [self.link_command(), [*map(str, limited(
                self.run_command(), self.seconds))]]
        commands[1] += ["-Wa,--warn,--fatal-warnings"] * is_strict
        return " &&\n  ".join(map(shell_line, commands))


def judge(stock: Side, tailor: Side) -> Verdict | str:
    """The verdict, or else what the difference is."""
    def found(code: str) -> str:
        return str(memo(digest(tailor.key, code, WARNED), tailor.behaviour))

    if (stock.case.will_change and stock.case.checks_itself
            and (code := tailor.code()) and found(code) == "exit 0"):
        return Verdict.RAN
    stock_code = memo(stock.key, stock.code)
    if stock_code is None:
        return Verdict.SKIPPED

    def expected() -> str:
        return str(memo(digest(stock.key, stock_code, WARNED),
                        stock.behaviour))

    def usable() -> bool:
        return expected().startswith(ASSEMBLED) or expected().split()[:2] == [
            "exit", "0"]

    if not stock.case.checks_itself and not usable():
        return Verdict.SKIPPED
    code = tailor.code()
    if code is None:
        return "it does not compile:\n" + tailor.compilation.errors
    if code == stock_code:
        return Verdict.SAME_CODE

    result = found(code)
    if stock.case.checks_itself and result == "exit 0":
        return Verdict.RAN
    if result == ASSEMBLED and not stock.case.seconds:
        return Verdict.ASSEMBLED
    if not usable():
        return Verdict.SKIPPED
    if expected() in (result, result + WARNED):
        return (Verdict.ASSEMBLED if result.startswith(ASSEMBLED)
                else Verdict.RAN)
    return f"'{result}', against the stock compiler's '{expected()}'"


def reproducer_folder(suite: Suite, case: Case) -> Path:
    return suite.out / "different" / folder_name(case.title)


@contextlib.contextmanager
def both_sides(suite: Suite, case: Case) -> Iterator[tuple[Side, Side]]:
    with tempfile.TemporaryDirectory(prefix="tailor-") as scratch:
        shutil.copy(case.source, scratch)
        yield (Side(suite, case, "stock", Path(scratch)),
               Side(suite, case, "tailor", Path(scratch)))


def settle(stock: Side, tailor: Side) -> Verdict:
    """Judge the two sides, keeping a reproducer if they differ."""
    kept = reproducer_folder(stock.suite, stock.case)
    verdict = judge(stock, tailor)
    if isinstance(verdict, Verdict):
        shutil.rmtree(kept, ignore_errors=True)
        return verdict
    stock.code()
    shutil.copytree(stock.folder, empty_folder(kept), dirs_exist_ok=True)
    is_warning = verdict.count(WARNED) == 1
    write_script(kept / "reproduce.sh", f"""\
# Exits with 0 while the test in the current folder shows the difference.
{{ {stock.script()}; }} > stock.out || exit 1
{{ {tailor.script(is_warning)}; }} > tailor.out || exit 0
! cmp stock.out tailor.out
""")
    return report_difference(stock.case.title, verdict, kept)


def compare(suite: Suite, case: Case) -> Verdict:
    with both_sides(suite, case) as sides:
        return settle(*sides)
