"""Finds pipeline hazards in the disassembly of a MIPS object.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

LINE = re.compile(r"\s*([0-9a-f]+):\t(\S+)\t?([^<]*)")
LOAD = re.compile(r"l(b|bu|h|hu|w|wl|wr|wc1)|[mc]fc1")
DELAYED = re.compile(r"(b|bal|b(eq|ne|lt|le|gt|ge)z?(al)?l?|bc1(\w+)"
                     r"|j|jr|jal|jalx|jalr)(\.hb)?")
COMPACT = re.compile(r"b(al|(eq|ne|lt|le|gt|ge|ov|nv)[zu]?(al)?)?c|j\w*c")
LIKELY = re.compile(r"b((eq|ne|lt|le|gt|ge)z?(al)?|c1[ft])l")
UNCONDITIONAL = {"b", "j", "jr", "bal", "jal", "jalr", "jalx"}
WRITES_NO_OPERAND = re.compile(r"s(b|h|w|wl|wr|wc1|dc1)|c\..*|divu?|multu?"
                               r"|mt(hi|lo|c1)|ctc1|t(eq|ne)|b\w*|j\w*")


class Insn(NamedTuple):
    name: str
    operands: list[str]
    # The indexes of the insns that can run next.
    successors: list[int]

    def reads(self, register: str) -> bool:
        skip = 0 if WRITES_NO_OPERAND.fullmatch(self.name) else 1
        return any(register in (operand, operand.partition("(")[2][:-1])
                   for operand in self.operands[skip:])


def parse(section: str) -> list[Insn]:
    """The insns of one SECTION of the output of "objdump -drz"."""
    rows: list[tuple[str, list[str]]] = []
    index_of: dict[int, int] = {}
    relocated = set()
    for line in section.splitlines():
        if re.search(r": R_MIPS_(PC|26)", line):
            relocated.add(len(rows) - 1)
        elif row := LINE.match(line):
            index_of[int(row[1], 16)] = len(rows)
            rows.append((row[2], row[3].strip().split(",")))
    insns = [Insn(name, operands, [i + 1] if i + 1 < len(rows) else [])
             for i, (name, operands) in enumerate(rows)]
    for i, (branch, slot) in enumerate(zip(insns, insns[1:])):
        if DELAYED.fullmatch(branch.name):
            if branch.name in UNCONDITIONAL:
                slot.successors.clear()
            if branch.name.startswith("b") and i not in relocated:
                target = index_of.get(int(branch.operands[-1], 16))
                slot.successors.extend([] if target is None else [target])
    return insns


def load_delay(first: Insn, second: Insn, distance: int) -> bool:
    return (distance == 1 and bool(LOAD.fullmatch(first.name))
            and second.reads(first.operands[0]))


def hi_lo(first: Insn, second: Insn, _: int) -> bool:
    return first.name in ("mfhi", "mflo") and bool(re.fullmatch(
        rf"d?(mult|div)u?|mt{first.name[2:]}", second.name))


def vr4300_multiply(first: Insn, second: Insn, distance: int) -> bool:
    return (distance == 1 and first.name.startswith("mul.")
            and bool(re.match("d?mul", second.name)))


def jump_in_slot(first: Insn, second: Insn, distance: int) -> bool:
    """A conditional compact branch has a slot that forbids jumps too."""
    has_slot = DELAYED.fullmatch(first.name) or (
        COMPACT.fullmatch(first.name) and len(first.operands) > 1
        and first.name.startswith("b"))
    return distance == 1 and bool(has_slot and (
        DELAYED.fullmatch(second.name) or COMPACT.fullmatch(second.name)))


def branch_likely(first: Insn, _: Insn, distance: int) -> bool:
    return distance == 1 and bool(LIKELY.fullmatch(first.name))


Rule = Callable[[Insn, Insn, int], bool]


def find(disassembly: str, rules: list[Rule]) -> Iterator[str]:
    """Describe each pair of insns, one or two apart, that breaks a rule."""
    for section in disassembly.split("Disassembly of section"):
        insns = parse(section)
        for first in insns:
            near = [(i, 1) for i in first.successors]
            near += [(j, 2) for i, _ in near for j in insns[i].successors]
            for index, distance in near:
                yield from (f"{rule.__name__}: {first.name} then "
                            f"{insns[index].name}, insn {index} of its section"
                            for rule in rules
                            if rule(first, insns[index], distance))
