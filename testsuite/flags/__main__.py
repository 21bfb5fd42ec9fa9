"""Runs self-checking programs under each option alone, and under pairs.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import itertools
from pathlib import Path
from random import Random

from bare import runtime
from bare.abi import Abi
from bench import common
from outside.compare import Case, Platform, compare
from outside.suite import Suite, Verdict, add_list_option, make_parser

from . import draw, options

PROGRAMS = Path(__file__).resolve().with_name("programs")
RUN_SECONDS = 5
# This takes as long as all the others, and is about the reach of calls, which
# the checkers do not see.  So it is built only without them.
SLOW = "large.c"


def platform(suite: Suite, flags: list[str]) -> Platform:
    """Debian's libraries are used where they fit, as only a program that is
    linked dynamically meets a second value of $gp."""
    abi = Abi(suite.gcc, flags)
    if abi.calling_convention() != Abi(suite.gcc, []).calling_convention():
        return runtime.platform(suite.gcc, *flags)
    is_fixed = not abi.has("__PIE__") or "-mno-shared" in " ".join(flags)
    # The linker would refuse to mix code for two processors.
    return Platform(first=("-no-pie",) * is_fixed,
                    last=("-lm", "-Wl,--no-warn-mismatch"),
                    emulator=(*suite.emulator, "-cpu", abi.cpu()))


def check(suites: list[Suite], flags: list[str], program: Path) -> Verdict:
    case = Case(program.name, program, tuple(flags), RUN_SECONDS,
                platform=platform(suites[0], flags),
                headers=(PROGRAMS / "check.h",), will_change=True)
    verdicts = [compare(suite, case)
                for suite in (suites[-1:] if program.name == SLOW else suites)]
    return Verdict.DIFFERENT if Verdict.DIFFERENT in verdicts else verdicts[0]


def flag_sets(suite: Suite, random: Random) -> list[list[str]]:
    gcc, chosen = suite.gcc, suite.options
    groups = {name: found for name, found in options.groups(gcc).items()
              if name in chosen.groups}
    if chosen.singles is None:
        singles = suite.each(
            [(name, option) for name in groups for option in groups[name]],
            lambda pair: draw.single(gcc, *pair), lambda pair: pair[1])
    else:
        singles = [*itertools.islice(draw.at_random(gcc, groups, 1, random),
                                     chosen.singles)]
    pairs = itertools.islice(draw.at_random(gcc, groups, 2, random),
                             chosen.pairs)
    sets = {" ".join(flags): flags
            for flags in itertools.chain(singles, pairs) if flags}
    return [*sets.values()]


def count(text: str) -> int:
    return 0 if text == "0" else common.positive(text)


def parse_arguments() -> argparse.Namespace:
    parser = make_parser("check-flags", __doc__)
    add = parser.add_argument
    add("--singles", type=count, metavar="N",
        help="draw N single options, instead of taking all")
    add("--pairs", type=count, default=500, metavar="N",
        help="draw N pairs of options (%(default)s)")
    add("--each", type=common.positive, metavar="N",
        help="draw N programs for each set of flags, instead of taking all")
    add_list_option(parser, "group", options.GROUPS)
    chosen = parser.parse_args()
    if not chosen.groups:
        parser.error("no group is chosen")
    if not common.ask(chosen.gcc, "-dumpmachine").startswith("mips"):
        parser.error("the compiler must be for MIPS")
    return chosen


def main() -> bool:
    chosen = parse_arguments()
    suite = Suite("check-flags", chosen)
    suites = [suite]
    if not chosen.no_verify:
        # The checkers must neither hide a fault nor be needed to avoid one.
        suites.append(Suite(suite.name, argparse.Namespace(**{
            **vars(chosen), "no_verify": True,
            "out": chosen.out / "no-verify"})))
    random = Random(chosen.seed)
    programs = sorted(PROGRAMS.glob("*.[cC]"))
    each = min(chosen.each or len(programs), len(programs))
    sets = chosen.flags or flag_sets(suite, random)
    print(f"{len(sets)} sets of flags", flush=True)

    def title(test: tuple[list[str], Path]) -> str:
        return " ".join([test[1].name, *test[0]])

    tests = suite.choose([(flags, program) for flags in sets
                          for program in random.sample(programs, each)], title)
    verdicts = suite.each(tests, lambda test: check(suites, *test), title)
    (suite.out / "verdicts.txt").write_text("".join(
        f"{title(test)}: {verdict.value}\n"
        for test, verdict in zip(tests, verdicts)))
    return suite.conclude(verdicts)


if __name__ == "__main__":
    common.exit_with("check-flags", main)
