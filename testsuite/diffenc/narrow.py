"""Compares direct and differential encoding on a machine with narrow fields.

    make bench-narrow

builds each program with the allocator held to the registers that a direct
field can name, and again with each function's cheapest number.  Each build is
metered, encoded, decoded and followed.  A repair adds one cycle and four
bytes.  The C library is not rebuilt, so its repairs are counted in neither.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import json
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

from bench import common, configs
from bench.common import ask, comma_list, digest, remembered
from bench.groups import programs_named
from bench.programs import Program
from bench.tables import print_table

from .measure import TOOL, own_rows, round_trip

REPAIR_BYTES = 4
# The numbers of registers that the allocator can be held to.
LEAST, MOST = 12, 29
# Without this flag, GCC's first scheduler would handicap the direct build.
HELD = "-fsched-pressure only=diffenc,predict"


@dataclass(frozen=True)
class Outcome:
    # The meter's, before repairs.
    cycles: float
    spills: int
    repairs: int
    size: int
    # The functions that are not in the direct mode.
    differential: int

    @property
    def total(self) -> float:
        return self.cycles + self.repairs


def parse_options() -> argparse.Namespace:
    parser = common.make_parser("bench-narrow", __doc__.splitlines()[0])
    add = parser.add_argument
    add("-p", "--programs", type=comma_list, default=["main"], metavar="A,B",
        help="programs or groups (main)")
    add("--bits", type=int, choices=(3, 4, 5), default=4,
        help="the width of a field (4)")
    add("--curve", type=comma_list, default=[], metavar="N,M",
        help="add a build with each of these numbers for all functions")
    add("--modes", choices=("functions", "loops"), default="loops",
        help="what takes a mode (loops)")
    add("--guess", action="store_true",
        help="encode by guessed frequencies, not by the run's")
    add("--base", default="O2", help="as for the benchmark (O2)")
    add("--placements", type=common.positive, metavar="N",
        help="average the cycles over N placements")
    return parser.parse_args()


def build_all(options: argparse.Namespace, numbers: dict[str, str]) -> Path:
    """Make and meter the builds, and return the folder of the results."""
    common.run_benchmark(options, [
        f"--base={options.base}",
        *([f"--placements={options.placements}"]
          if options.placements else []),
        *(f"--config={name}: {HELD} diffenc-bits={options.bits} "
          f"diffenc-registers={number}" for name, number in numbers.items())])
    return Path(options.out.resolve() / configs.folder_name(options.base))


def measure(options: argparse.Namespace, program: Program, binary: Path,
            metered: dict[str, Any]) -> Outcome:
    how: list[str | Path] = [f"--bits={options.bits}",
                             f"--modes={options.modes}"]
    if not options.guess:
        how += ["--profile", binary.with_name("run.json")]
    nm = ask(options.gcc, "-dumpmachine") + "-nm"
    rows, log = remembered(
        binary.with_name(".encoded"), digest(binary, TOOL, *how),
        lambda: (own_rows(binary, how, nm), round_trip(program, binary, how)))
    own = {(row["function"], row["bytes"]) for row in rows}
    ran = re.findall(r"tailor-diffenc: (\S+), of (\d+) bytes, ran (\d+) rep",
                     log)
    return Outcome(
        fmean(metered["placements"] or [metered["cycles"]]),
        metered["causes"]["spills"],
        sum(int(count) for name, size, count in ran if (name, size) in own),
        sum(int(row["bytes"]) + REPAIR_BYTES * int(row["repairs"])
            for row in rows),
        sum(row["registers"] != row["reserved"] for row in rows))


def print_comparison(names: list[str], direct: list[Outcome],
                     chosen: list[Outcome]) -> None:
    def cells(o: Outcome) -> list[str]:
        return [f"{o.spills / 1e6:.3f}", f"{o.repairs / 1e6:.3f}",
                str(o.size), f"{o.total / 1e6:.3f}"]

    columns = ["Mspills", "Mrepairs", "bytes", "Mcycles"]
    print_table([
        ["", "direct", *[""] * 4, "differential", *[""] * 5],
        ["", "spills %", *columns, "functions", *columns, "speed"],
        *([name, f"{100 * old.spills / old.total:.1f}", *cells(old),
           str(new.differential), *cells(new), f"{old.total / new.total:.3f}"]
          for name, old, new in zip(names, direct, chosen))])


def print_curve(names: list[str], builds: dict[str, list[Outcome]]) -> None:
    """Each build against the direct one: its speeds, and then means."""
    def row(name: str) -> list[str]:
        pairs = list(zip(builds["direct"], builds[name]))
        speeds = [old.total / new.total for old, new in pairs]
        means = [speeds, [old.total / new.cycles for old, new in pairs],
                 [new.size / old.size for old, new in pairs]]
        shares = [[new.spills / old.total for old, new in pairs],
                  [new.repairs / old.total for old, new in pairs]]
        return [name, *(f"{speed:.3f}" for speed in speeds),
                *(f"{geometric_mean(ratios):.3f}" for ratios in means),
                *(f"{100 * fmean(share):.1f}" for share in shares)]

    print_table([["speed", *names, "mean", "if repairs were free", "bytes",
                  "spills %", "repairs %"], *map(row, builds)])


def main() -> bool:
    options = parse_options()
    programs = programs_named(options.programs)
    numbers = {"direct": str(min(max(1 << options.bits, LEAST), MOST)),
               **{f"all-{n}": n for n in options.curve}, "chosen": "auto"}
    folder = build_all(options, numbers)
    metered = {(r["build"], r["program"]): r
               for r in json.loads((folder / "results.json").read_text())}
    builds = {build: [measure(options, p, folder / build / p.name / p.name,
                              metered[build, p.name]) for p in programs]
              for build in numbers}
    names = [program.name for program in programs]
    print_comparison(names, builds["direct"], builds["chosen"])
    print_curve(names, builds)
    return True


if __name__ == "__main__":
    common.exit_with("bench-narrow", main)
