"""Runs random programs aimed at the passes, and counts what they set off.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import collections
import re
from pathlib import Path
from random import Random

from bench import common, targets
from outside.compare import Case, both_sides, settle
from outside.csmith import draw
from outside.suite import Suite, Verdict, make_parser, target_flags

from . import generate

DRIVER = Path(__file__).resolve().with_name("driver.h")
RUN_SECONDS = 10

# One of each list is drawn for each program.
FLAGS = [["-O2", "-O2", "-O2", "-O3"], ["", "", "-g"], ["", "", "-fPIC"],
         ["", "", "", "-fno-strict-aliasing", "-fno-trapping-math"]]
MIPS_FLAGS = [["-mtune=24kc", "-mtune=24kf1_1", ""],
              ["", "", "-mno-branch-likely"]]

# The transformations that are aimed at, and how their remarks read.
AIMS = {
    "unrolled with a count": r"loop unrolled(?!.*each with its test)",
    "unrolled with no count": r"loop unrolled.*each with its test",
    "unrolled with branches": r"loop unrolled.*inner branches",
    "unrolled with early exits": r"loop unrolled.*early exits",
    "pipelined": r"loop pipelined",
    "pipelined with branches": r"loop pipelined.*inner branches",
    "pipelined with early exits": r"loop pipelined.*early exits",
    "interleaved": r"outer loop in step",
    "interleaved under tests": r"in step.*overlap tests: [1-9]",
    "tested for overlap": r"overlap tests",
    "memory kept in registers": r"promote-memory:",
    "stores moved from a loop": r"stores deferred: [1-9]",
    "conditional moves": r"select:",
    "sunk past a branch": r"sink-branches:",
    "made near its uses": r"sink-hoisted:",
    "folded across blocks": r"fold-definitions:",
    "blocks expanded": r"block-expand:",
    "saves placed": r"place-saves: sets up",
    "joins split": r"meet first",
    "lifted": r"late-schedule: lifts",
    "lifted with renaming": r"late-schedule: .*with renaming",
}
# In a run of so many MIPS programs, each of those must happen.
ENOUGH_FOR_ALL = 200


def check(suite: Suite, seed: int, flags: list[str] | None,
          ) -> tuple[Verdict, collections.Counter[str]]:
    if flags is None:
        flags = draw(Random(seed),
                     FLAGS + target_flags(suite.gcc, MIPS_FLAGS))
    source = suite.out / f"seed-{seed}.c"
    case = Case(source.stem, source,
                (*flags, "-ffp-contract=off", f"-I{DRIVER.parent}",
                 "-fopt-info-optimized-optall=remarks"),
                RUN_SECONDS, headers=(DRIVER,), will_change=True)
    with both_sides(suite, case) as (stock, tailor):
        verdict = settle(stock, tailor)
        notes = tailor.folder / "remarks"
        remarks = notes.read_text() if notes.exists() else ""
    return verdict, collections.Counter(
        {aim: len(re.findall(r"tailor: .*?" + pattern, remarks))
         for aim, pattern in AIMS.items()})


def main() -> bool:
    parser = make_parser("check-aimed", __doc__)
    parser.add_argument("--count", type=common.positive, default=1000,
                        help="programs, from the seed on (%(default)s)")
    options = parser.parse_args()
    suite = Suite(parser.prog, options)
    seeds = suite.choose(range(options.seed, options.seed + options.count),
                         "seed-{}".format)
    for seed in seeds:
        (suite.out / f"seed-{seed}.c").write_text(generate.program(seed))
    results = suite.each(
        [(seed, flags) for flags in options.flags or [None] for seed in seeds],
        lambda test: check(suite, *test), lambda test: f"seed {test[0]}")
    counts = {aim: sum(fired[aim] for _, fired in results) for aim in AIMS}
    for aim, count in counts.items():
        print(f"{count:8}  {aim}")
    passed = suite.conclude([verdict for verdict, _ in results])
    if (len(seeds) >= ENOUGH_FOR_ALL and not options.flags
            and targets.processor(suite.gcc).startswith("mips")
            and not options.config and not all(counts.values())):
        raise common.Failure("some transformation never fired")
    return passed


if __name__ == "__main__":
    common.exit_with("check-aimed", main)
