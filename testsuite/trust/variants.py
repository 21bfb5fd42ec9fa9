"""Compiles GCC's torture tests for the variants of MIPS, and seeks hazards.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import tempfile
from pathlib import Path

from bench import common
from outside.compare import COMPILE_SECONDS
from outside.suite import Suite, Verdict, attempt, make_parser
from outside.torture import PARTS, unpack_tests

from . import hazards
from .hazards import branch_likely, hi_lo, jump_in_slot, load_delay

OPENWRT = ("-Os -mno-branch-likely -mips32r2 -mtune=24kc -fno-caller-saves "
           "-fno-plt -msoft-float -fstack-protector")
BARE = "-fno-pic -mno-abicalls"

VARIANTS: dict[str, tuple[str, list[hazards.Rule]]] = {
    "mips1": ("-O2 -march=mips1 -mfp32",
              [load_delay, hi_lo, jump_in_slot, branch_likely]),
    "mips3": ("-O2 -march=mips3 -mabi=n32", [hi_lo, jump_in_slot]),
    "r6": ("-O2 -march=mips32r6 -mfp64 -mnan=2008", [jump_in_slot]),
    "mips16": ("-O2 -mips16", []),
    "micromips": ("-O2 -mmicromips", []),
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


def check(suite: Suite, variant: str, source: Path) -> Verdict:
    flags, rules = VARIANTS[variant]
    objdump = common.ask(suite.gcc, "-print-prog-name=objdump")
    stock = [suite.gcc, "-w", "-funwind-tables", *flags.split(), "-c",
             str(source), "-o", "test.o"]

    def fault(command: list[str]) -> str | None:
        with tempfile.TemporaryDirectory(prefix="tailor-") as scratch:
            built = attempt(command, Path(scratch), COMPILE_SECONDS)
            if built.status:
                return built.errors
            listing = common.run([objdump, "-drz", "--no-show-raw-insn",
                                  "test.o"], Path(scratch)).output
        return next(hazards.find(listing, rules), None)

    command = [*stock, *suite.tailor_flags]
    if (found := fault(command)) is None:
        return Verdict.ASSEMBLED
    if fault(stock) is not None:
        return Verdict.SKIPPED
    print(f"\nDIFFERENT: {variant}: {found}\n  {common.shell_line(command)}")
    return Verdict.DIFFERENT


def main() -> bool:
    parser = make_parser("check-variants", __doc__)
    parser.add_argument("--variants", type=common.comma_list, metavar="A,B",
                        default=[*VARIANTS],
                        help=f"some of {', '.join(VARIANTS)}")
    options = parser.parse_args()
    if unknown := set(options.variants) - set(VARIANTS):
        parser.error(f"unknown variant '{unknown.pop()}'")
    if options.flags:
        parser.error("each variant has its own flags; add others with -c")
    suite = Suite(parser.prog, options)
    root = unpack_tests(suite.gcc)
    kernels = Path(__file__).parents[1] / "bench/kernels"
    sources = [*sorted(kernels.glob("*.c")),
               *(source for pattern in PARTS["execute"] + PARTS["compile"]
                 for source in sorted(root.glob(pattern)))]
    tests = suite.choose(
        [(variant, source) for variant in options.variants
         for source in sources], lambda test: str(test[1]))
    return suite.conclude(suite.each(tests, lambda test: check(suite, *test),
                                     lambda test: str(test[0])))


if __name__ == "__main__":
    common.exit_with("check-variants", main)
