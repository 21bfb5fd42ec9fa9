"""Bounds what lifting loads above stores, under a check, could gain.

    make bench-lifting

meters each program as tailor builds it.  A load that rises above a store of
its basic block removes no instruction, so it saves at most all the stalls of
that block.  The block then needs at least one check, which is a branch, and
an addition too unless the two accesses have one displacement.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from . import common
from .common import ask, comma_list, own_functions
from .groups import programs_named
from .tables import print_table

# Opcodes, in octal as in the meter.
LOADS = {*range(0o40, 0o47), 0o61, 0o65}
STORES = {*range(0o50, 0o54), 0o56, 0o71, 0o75}
BRANCHES = {0o1, *range(0o4, 0o10), *range(0o24, 0o30)}
JUMPS = {0o2, 0o3}
GP, SP = 28, 29


@dataclass(frozen=True)
class Insn:
    address: int
    word: int
    runs: int
    stalls: int

    @property
    def opcode(self) -> int:
        return self.word >> 26

    @property
    def base(self) -> int:
        return self.word >> 21 & 31

    @property
    def displacement(self) -> int:
        return (self.word & 0x7fff) - (self.word & 0x8000)

    @property
    def is_branch(self) -> bool:
        return self.opcode in BRANCHES or (self.opcode, self.base) == (0o21, 8)

    @property
    def has_slot(self) -> bool:
        return (self.is_branch or self.opcode in JUMPS
                or (self.opcode == 0 and self.word & 0o76 == 0o10))


def basic_blocks(code: list[Insn]) -> Iterator[list[Insn]]:
    block: list[Insn] = []
    for insn in code:
        if block and ((insn.address, insn.runs)
                      != (block[-1].address + 4, block[-1].runs)
                      or (len(block) > 1 and block[-2].has_slot)):
            yield block
            block = []
        block.append(insn)
    if block:
        yield block


def cheapest_check(block: list[Insn]) -> int | None:
    """The least cycles of a check, if a load of BLOCK follows a store that it
    may overlap.  The table of addresses is never stored to, and two places in
    the frame need no guess."""
    return min((1 if store.displacement == load.displacement else 2
                for at, store in enumerate(block) if store.opcode in STORES
                for load in block[at:] if load.opcode in LOADS
                and load.base != GP and (store.base, load.base) != (SP, SP)),
               default=None)


def bounds(run: Any, own: set[tuple[str, int]]) -> list[float]:
    """As percentages of RUN: all stalls; then those of such blocks in the OWN
    functions, without and with a check, outside loops and then in them."""
    cycles = [run["causes"]["stalls"], 0, 0, 0, 0]
    for function in run["functions"]:
        if (function["name"], function["size"]) not in own:
            continue
        code = sorted((Insn(row[0], row[1], row[2], row[5])
                       for row in function["code"]),
                      key=lambda insn: insn.address)
        loops = [range(i.address + 4 + 4 * i.displacement, i.address + 8)
                 for i in code if i.is_branch and i.displacement < 0]
        for block in basic_blocks(code):
            if check := cheapest_check(block):
                stalls = sum(insn.stalls for insn in block)
                at = 3 if any(block[0].address in r for r in loops) else 1
                cycles[at] += stalls
                cycles[at + 1] += max(0, stalls - check * block[0].runs)
    return [100 * part / run["cycles"] for part in cycles]


def main() -> bool:
    parser = common.make_parser("bench", __doc__.splitlines()[0])
    parser.add_argument("-p", "--programs", type=comma_list, default=["main"],
                        metavar="A,B", help="programs or groups (main)")
    options = parser.parse_args()
    common.run_benchmark(options, ["--config=tailor"])
    rows = {}
    for program in programs_named(options.programs):
        folder = options.out / "O2/tailor" / program.name
        rows[program.name] = bounds(
            json.loads((folder / "run.json").read_text()),
            own_functions(folder, ask(options.gcc, "-dumpmachine") + "-nm"))
    rows["mean"] = [*map(fmean, zip(*rows.values()))]
    print_table([["% of cycles", "all stalls", "outside loops", "with checks",
                  "in loops", "with checks"],
                 *([name, *(f"{share:.2f}" for share in row)]
                   for name, row in rows.items())])
    return True


if __name__ == "__main__":
    common.exit_with("bench-lifting", main)
