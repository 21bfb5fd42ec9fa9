"""Runs GCC's torture tests on the variants of MIPS, and seeks hazards.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import dataclasses
from pathlib import Path

from bare import runtime
from bench import common
from outside import torture
from outside.compare import COMPILE_SECONDS, Case, Side, both_sides, settle
from outside.suite import (Suite, Verdict, add_list_option, attempt,
                           make_parser, summary)

from . import disassembly, hazards
from .hazards import branch_likely, hi_lo, jump_in_slot, load_delay

KERNELS = Path(__file__).resolve().parents[2] / "bench/kernels"

OPENWRT = ("-Os -mno-branch-likely -mips32r2 -mtune=24kc -fno-caller-saves "
           "-fno-plt -msoft-float -fstack-protector")
BARE = "-fno-pic -mno-abicalls"

VARIANTS: dict[str, tuple[str, list[hazards.Rule]]] = {
    "mips1": ("-O2 -march=mips1 -mfp32",
              [load_delay, hi_lo, jump_in_slot, branch_likely]),
    "mips3": ("-O2 -march=mips3 -mabi=n32", [hi_lo, jump_in_slot]),
    "r6": ("-O2 -march=mips32r6 -mfp64 -mnan=2008", [jump_in_slot]),
    "fp64": ("-O2 -mfp64 -modd-spreg", [jump_in_slot]),
    "fp64a": ("-O2 -mfp64 -mno-odd-spreg", [jump_in_slot]),
    "mips16": ("-O2 -mips16", []),
    "micromips": ("-O2 -mmicromips", []),
    "micromips-soft-float": ("-O2 -mmicromips -msoft-float", []),
    "soft-float": ("-O2 -msoft-float -mno-branch-likely",
                   [jump_in_slot, branch_likely]),
    "no-abicalls": (f"-O2 {BARE}", [jump_in_slot]),
    "openwrt": (OPENWRT, [jump_in_slot, branch_likely]),
    "openwrt-mips16": (f"{OPENWRT} -mips16 -minterlink-mips16", []),
    "libdragon": (f"-O2 -march=vr4300 -mfix4300 -ffast-math -mabi=o64 {BARE}",
                  [hi_lo, jump_in_slot, hazards.vr4300_multiply]),
    "psn00bsdk": (f"-O2 -march=r3000 -mfp32 -msoft-float -mno-llsc -G8 {BARE}",
                  [load_delay, hi_lo, jump_in_slot, branch_likely]),
}


def flaw(side: Side, rules: list[hazards.Rule]) -> str | None:
    """Why SIDE's object is not to be trusted, even if it runs."""
    if side.code() is None:
        return side.compilation.errors
    built = attempt(side.assemble_command(), side.folder, COMPILE_SECONDS)
    if built.status:
        return built.errors
    made = side.folder / f"{side.name}.o"
    # A test's own options may stop the compiler before it makes one.
    if not made.exists():
        return None
    listing = disassembly.listing(
        common.ask(side.suite.gcc, "-print-prog-name=objdump"), made)
    return next(hazards.find(listing, rules), None)


def make_case(suite: Suite, variant: str, part: str, source: Path) -> Case:
    flags = ["-funwind-tables", *VARIANTS[variant][0].split()]
    case = torture.case_of(suite.gcc, part, source, flags)
    return dataclasses.replace(case,
                               platform=runtime.platform(suite.gcc, *flags))


def try_runtime(suite: Suite, variant: str) -> None:
    """With a broken runtime, every test would pass as merely assembled."""
    case = make_case(suite, variant, "self-test", runtime.HERE / "self-test.C")
    with both_sides(suite, case) as (stock, _):
        if (found := stock.behaviour()) != "exit 0 caught -42":
            raise common.Failure(
                f"the runtime's own test gives '{found}' for {variant}")


def check(suite: Suite, variant: str, part: str, source: Path) -> Verdict:
    rules = VARIANTS[variant][1]
    case = make_case(suite, variant, part, source)
    with both_sides(suite, case) as (stock, tailor):
        verdict = settle(stock, tailor)
        if (verdict in (Verdict.SAME_CODE, Verdict.DIFFERENT)
                or (found := flaw(tailor, rules)) is None):
            return verdict
        if flaw(stock, rules) is not None:
            return Verdict.SKIPPED
    command = common.shell_line([*tailor.compiler, "-c", source])
    print(f"\nDIFFERENT: {variant}: {found}\n  {command}", flush=True)
    return Verdict.DIFFERENT


def main() -> bool:
    parser = make_parser("check-variants", __doc__)
    add_list_option(parser, "variant", [*VARIANTS])
    add_list_option(parser, "part", ["kernels", *torture.PARTS])
    options = parser.parse_args()
    if options.flags:
        parser.error("each variant has its own flags; add others with -c")
    suite = Suite(parser.prog, options)
    sources = [(part, source) for part in options.parts for source in (
        sorted(KERNELS.glob("*.c")) if part == "kernels"
        else torture.sources(torture.unpack_tests(suite.gcc), part))]
    tests = suite.choose(
        [(variant, *source) for variant in options.variants
         for source in sources], lambda test: str(test[2]))
    suite.each(sorted({test[0] for test in tests}),
               lambda variant: try_runtime(suite, variant), str)
    verdicts = suite.each(tests, lambda test: check(suite, *test),
                          lambda test: str(test[0]))
    for variant in options.variants:
        if own := [verdict for test, verdict in zip(tests, verdicts)
                   if test[0] == variant]:
            print(f"  {variant}: {summary(own)}")
    return suite.conclude(verdicts)


if __name__ == "__main__":
    common.exit_with("check-variants", main)
