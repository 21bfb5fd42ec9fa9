"""What the outside suites share: options, running target code, and verdicts.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import collections
import enum
import random
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bench import common, configs, targets
from bench.common import Command, Failure

Item = TypeVar("Item")

# A command that waits, using no CPU time, gets this many times its limit.
WALL_FACTOR = 10

TARGET_FLAGS = {
    "x86_64": [["", "", "-mtune=znver3", "-march=x86-64-v2", "-mtune=k8"],
               ["", "", "-fcf-protection", "-mno-red-zone"]],
    "riscv64": [["", "-mtune=sifive-7-series", "-mtune=sifive-7-series"],
                ["", "", "", "-march=rv64g", "-msave-restore"]],
    "aarch64": [["", "", "-mtune=cortex-a53"],
                ["", "", "-mbranch-protection=standard",
                 "-fomit-frame-pointer"]],
}


class Verdict(enum.Enum):
    SAME_CODE = "with the same code"
    ASSEMBLED = "assembled"
    RAN = "ran alike"
    SKIPPED = "unusable with the stock compiler"
    DIFFERENT = "DIFFERENT"


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def limited(command: Command, seconds: int) -> list[str | Path]:
    """COMMAND, held to SECONDS of CPU time, which a busy machine spares."""
    return ["timeout", str(seconds * WALL_FACTOR),
            "prlimit", "--core=0", f"--cpu={seconds}", *command]


def attempt(command: Command, folder: Path, seconds: int) -> Outcome:
    """Run COMMAND, which may fail."""
    done = subprocess.run(limited(command, seconds), cwd=folder,
                          stdin=subprocess.DEVNULL, capture_output=True)
    return Outcome(done.returncode, done.stdout.decode("latin-1"),
                   done.stderr.decode(errors="replace")[-3000:])


def memo(key: str, work: Callable[[], Any]) -> Any:
    """WORK's result, kept in the cache under KEY."""
    folder = common.cache_folder() / "outcomes" / key[:2]
    folder.mkdir(parents=True, exist_ok=True)
    return common.remembered(folder / key, key, work)


def emulator(gcc: str) -> list[str]:
    """What goes before a program from GCC to run it here."""
    machine = common.ask(gcc, "-dumpmachine")
    if targets.is_native(gcc):
        return []
    qemu = "qemu-" + targets.processor(gcc).replace("powerpc", "ppc")
    common.require(qemu, "qemu-user")
    return [qemu, "-L", f"/usr/{machine}",
            "-E", f"LD_LIBRARY_PATH=/usr/{machine}/lib"]


def target_flags(gcc: str, for_mips: list[list[str]]) -> list[list[str]]:
    """The lists of GCC's own flags, from each of which one is drawn."""
    name = targets.processor(gcc)
    return for_mips if name.startswith("mips") else TARGET_FLAGS.get(name, [])


def write_script(path: Path, text: str) -> None:
    path.write_text(f"#!/bin/sh\n{text}")
    path.chmod(0o755)


def make_parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = common.make_parser(name, description.splitlines()[0])
    add = parser.add_argument
    add("--flags", action="append", type=shlex.split, metavar="FLAGS",
        help="compiler flags for both sides, as in --flags=-O3; "
             "repeat it for several rounds")
    add("-c", "--config", default="", metavar="WORDS",
        help="arguments for tailor, and -flags for its side alone")
    add("--no-verify", action="store_true",
        help="do not pass verify to tailor")
    add("--only", type=common.comma_list, default=[], metavar="A,B",
        help="only the tests whose names contain one of these")
    add("--slice", type=common.positive, metavar="N",
        help="only N of the tests, chosen by the seed")
    add("--seed", type=int, default=1, help="(%(default)s)")
    return parser


def add_list_option(parser: argparse.ArgumentParser, noun: str,
                    known: list[str]) -> None:
    """Add --NOUNs, which chooses some of KNOWN.  The default is all."""
    def parse(text: str) -> list[str]:
        words = common.comma_list(text)
        if unknown := set(words) - set(known):
            raise argparse.ArgumentTypeError(
                f"unknown {noun} '{unknown.pop()}'")
        return words

    parser.add_argument(f"--{noun}s", type=parse, default=known, metavar="A,B",
                        help=f"some of {', '.join(known)}")


class Suite:
    """One run of a suite."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.name = name
        self.options = options
        self.gcc: str = options.gcc
        self.out: Path = (options.out.resolve()
                          / common.ask(self.gcc, "-dumpmachine"))
        self.emulator = emulator(self.gcc)
        config = configs.parse_config(options.config)
        self.own_flags = config.flags
        self.plugin_arguments = (*(() if options.no_verify else ("verify",)),
                                 *(config.plugin_arguments or ()))
        # Reproducers outlive the run, and the plugin that it was given.
        with common.snapshot(common.chosen_plugin(options)) as copy:
            self.plugin = self.out / f"plugins/{common.digest(copy)}/tailor.so"
            with common.locked(self.plugin.parent):
                if not self.plugin.exists():
                    self.plugin.parent.mkdir(exist_ok=True)
                    shutil.copy(copy, self.plugin)
        self.tailor_flags = [*self.own_flags, *common.plugin_flags(
            self.plugin, self.plugin_arguments)]
        common.run([self.gcc, *self.tailor_flags, "-fsyntax-only", "-xc", "-"])

    def choose(self, items: Sequence[Item],
               name: Callable[[Item], str]) -> list[Item]:
        """Apply --only and --slice to ITEMS."""
        options = self.options
        chosen = [item for item in items if not options.only
                  or any(word in name(item) for word in options.only)]
        if not chosen:
            raise Failure("no test is chosen")
        if options.slice and options.slice < len(chosen):
            return random.Random(options.seed).sample(chosen, options.slice)
        return chosen

    def each(self, items: Sequence[Item], work: Callable[[Item], Any],
             name: Callable[[Item], str]) -> list[Any]:
        """Do WORK on all ITEMS in parallel, showing progress."""
        progress = common.Progress(len(items))

        def step(item: Item) -> Any:
            result = work(item)
            progress.step(name(item))
            return result

        with ThreadPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(step, items))

    def conclude(self, verdicts: Sequence[Verdict]) -> bool:
        print(f"{self.name}: {summary(verdicts)}")
        if all(verdict is Verdict.SKIPPED for verdict in verdicts):
            raise Failure("the stock compiler passes none of the tests")
        return Verdict.DIFFERENT not in verdicts


def summary(verdicts: Sequence[Verdict]) -> str:
    counts = collections.Counter(verdicts)
    return f"{len(verdicts)} tests: " + ", ".join(
        f"{counts[verdict]} {verdict.value}" for verdict in Verdict
        if counts[verdict] or verdict is Verdict.DIFFERENT)


def report_difference(name: str, why: str, folder: Path) -> Verdict:
    print(f"\nDIFFERENT: {name}: {why}\n  see {folder}/reproduce.sh",
          flush=True)
    return Verdict.DIFFERENT
