"""Compares the estimates in tailor's reports with the meter.

    make bench-estimates

builds each program with a profile, with and without tailor.  It prints the
cycles that the reports say were gained, those that were, and how many of the
ten functions that gain most the reports put in their own first ten.  Those of
the C library have no reports, and are left out of that count, as is any that
has less than a hundredth of the gain.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import json
import shlex
import sys
from collections import defaultdict
from pathlib import Path

from . import common
from .common import empty_folder, run
from .groups import programs_named

BEST = 10
LEAST_SHARE = 0.01
Cycles = dict[str, float]


def origin(symbol: str) -> str:
    """The function of which SYMBOL may be a clone or a part."""
    return symbol.split(".")[0]


def estimated(reports: Path) -> Cycles:
    gains: Cycles = defaultdict(float)
    for path in reports.iterdir():
        for function in json.loads(path.read_text())["functions"]:
            calls = function.get("calls", 0)
            gains[origin(function["symbol"])] += calls * sum(
                remark["cycles"] for remark in function["remarks"]
                if remark["kind"] == "applied")
    return gains


def measured(stock: Path, tailored: Path) -> Cycles:
    gains: Cycles = defaultdict(float)
    for sign, path in ((1, stock), (-1, tailored)):
        for function in json.loads(path.read_text())["functions"]:
            gains[origin(function["name"])] += sign * function["cycles"]
    return gains


def best(gains: Cycles) -> set[str]:
    return set(sorted(gains, key=lambda name: -gains[name])[:BEST])


def agreement(said: Cycles, found: Cycles) -> str:
    least = LEAST_SHARE * sum(found.values())
    true = best({name: gain for name, gain in found.items()
                 if name in said and gain >= least})
    return f"{len(true & best(said))} of {len(true)}"


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--gcc", default="mipsel-linux-gnu-gcc-12")
    parser.add_argument("programs", nargs="*", default=["main"],
                        help="programs or groups (main)")
    options = parser.parse_args()
    out = Path("build/bench").resolve()
    print(f"{'':9} {'estimated':>10} {'measured':>10}  ratio  best in both")
    for program in programs_named(options.programs):
        builds = out / "trained"
        empty_folder(builds / "reported" / program.name)
        reports = empty_folder(out / "reports")
        run([sys.executable, "-B", "-m", "bench", "--gcc", options.gcc,
             "--base", "trained", "-p", program.name,
             "-c", "reported: disable=ssp,alias,bundles "
             f"report={shlex.quote(str(reports))}"], Path.cwd())
        said = estimated(reports)
        found = measured(*(builds / build / program.name / "run.json"
                           for build in ("stock", "reported")))
        claim, gain = sum(said.values()), sum(found.values())
        print(f"{program.name:9} {claim:10.0f} {gain:10.0f}",
              f"{claim / gain:6.2f} ", agreement(said, found),
              flush=True)
    return True


if __name__ == "__main__":
    common.exit_with("bench-estimates", main)
