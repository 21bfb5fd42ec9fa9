"""Checks the models for RISC-V, AArch64, PowerPC and x86-64 on loops worked
out on paper.  Each class needs its compiler, and a QEMU that takes plugins.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

from bench.common import ask

from .harness import MeterTest

PROGRAM = """
        .globl _start
_start: {start}
        .balign 32
loop:   {body}
        {end}
helper: {helper}
        .bss
        .balign 32
data:   .space 65536
"""


class ProcessorTest(MeterTest):
    # START sets a pointer to data and a count of trips.  END closes the loop
    # with two instructions, and exits.
    machine = qemu = start = end = ""

    def setUp(self) -> None:
        major = ask(os.environ["TAILOR_GCC"], "-dumpversion").split(".")[0]
        gcc = f"{self.machine}-linux-gnu-gcc-{major}"
        if not (shutil.which(gcc) and "-plugin" in subprocess.getoutput(
                f"qemu-{self.qemu or self.machine} -h")):
            self.skipTest(f"{gcc} or its QEMU is missing")
        self.enterContext(mock.patch.dict(os.environ, TAILOR_GCC=gcc))
        super().setUp()

    def loop(self, body: str, trips: int, helper: str = "") -> Path:
        return self.build(f"loop{trips}.s", PROGRAM.format(
            start=self.start.format(trips), body=body, end=self.end,
            helper=helper), "-static", "-nostdlib")

    def expect(self, key: str, cases: dict[str, float],
               helper: str = "") -> None:
        """Check a total, or the cycles of a cause, for one warm trip."""
        for body, wanted in cases.items():
            with self.subTest(body, key=key):
                short, long = (
                    {**run, **run["causes"]}[key] for run in (
                        self.measure(self.loop(body, trips, helper))
                        for trips in (20, 40)))
                self.assertEqual((long - short) / 20, wanted)


class RiscvTest(ProcessorTest):
    machine = "riscv64"
    start = ".option norelax; li s2, {}; lla s1, data; sd s1, 0(s1)"
    end = "addi s2, s2, -1; bnez s2, loop; li a7, 93; li a0, 0; ecall"

    def test_pipes(self) -> None:
        # The loop's addi joins a lone instruction, and its branch comes next.
        self.expect("cycles", {
            "": 2,
            "add a0, a1, a2": 2,
            "add a0, a1, a2; add a3, a1, a2; add a4, a1, a2": 3,
            "add a0, a1, a2; add a3, a0, a2; add a4, a3, a2": 4,
            "ld a0, 0(s1); ld a1, 8(s1); sd a2, 16(s1)": 4,
            "mul a0, a1, a2; mul a3, a1, a2": 3,
            "ld a0, 0(s1); mul a3, a1, a2; add a4, a1, a2": 3})

    def test_latencies(self) -> None:
        self.expect("stalls", {
            "ld a0, 0(s1); add a1, a0, a0": 0,
            "ld a0, 0(s1); sd a0, 8(s1)": 0,
            "ld a0, 0(s1); ld a1, 0(a0)": 2,
            "addi a0, s1, 8; ld a1, 0(a0)": 1,
            "mul a0, a1, a1; mul a2, a0, a0": 2,
            "div a0, s2, s2; add a1, a0, a0": 15,
            "fld fa0, 8(s1); fneg.d fa1, fa0": 1,
            "fadd.s fa0, fa1, fa1; fsw fa0, 8(s1)": 4,
            "fmadd.d fa0, fa1, fa1, fa1; fmadd.d fa2, fa1, fa1, fa0; "
            "fsd fa2, 8(s1)": 12,
            "fdiv.d fa0, fa1, fa1; fsd fa0, 8(s1)": 55})

    def test_a_branch_over_one_operation_is_not_predicted(self) -> None:
        varies = "andi a0, s2, 1; beqz a0, 1f; addi a1, a1, 1; "
        self.expect("mispredictions", {
            varies + "1:": 0, ".option norvc; " + varies + "1:": 0,
            varies + "nop; 1:": 4, "jal helper": 0,
            "lla a0, helper; jalr a0": 4}, "ret")

    def test_saves(self) -> None:
        self.expect("saves", {"sd s11, 8(sp); ld s11, 8(sp); sd a0, 0(sp)": 2})


class Aarch64Test(ProcessorTest):
    machine = "aarch64"
    start = "mov x20, {}; adr x19, data"
    end = "subs x20, x20, 1; b.ne loop; mov x8, 93; mov x0, 0; svc 0"

    def test_events(self) -> None:
        self.expect("instructions", {"bl helper": 4}, "ret")
        self.expect("dcache", {"ldp x0, x1, [x19], 16": 15})
        self.expect("mispredictions", {
            "bl helper": 0, "adr x0, helper; blr x0": 4,
            "tbz x20, 0, 1f; nop; 1:": 4}, "ret")


class PowerpcTest(ProcessorTest):
    machine, qemu = "powerpc", "ppc"
    start = "li 20, {}; lis 19, data@ha; addi 19, 19, data@l"
    end = "addic. 20, 20, -1; bne loop; li 0, 1; li 3, 0; sc"

    def test_events(self) -> None:
        self.expect("instructions", {"bl helper": 4}, "blr")
        self.expect("dcache", {"lwzu 3, 16(19)": 15})
        self.expect("mispredictions", {"bl helper": 0}, """
            mflr 5; bcl 20, 31, 1f; 1: bl 2f; mtlr 5; blr
            2: cmpw 3, 3; beqlr; nop""")


class X86Test(ProcessorTest):
    machine = "x86_64"
    start = "mov ${}, %ebp; mov $data, %ebx"
    end = "dec %ebp; jnz loop; mov $60, %eax; xor %edi, %edi; syscall"

    def test_events(self) -> None:
        self.expect("instructions", {
            "call helper": 4, "mov %rbx, %rdi; mov $9, %ecx; rep stosb": 5,
            "jmp 1f; .balign 4096; .skip 4093; 1: nop; movl $1, (%rbx)": 5},
            "ret")
        self.expect("dcache", {"addl $1, (%rbx); add $16, %rbx": 15})
        self.expect("mispredictions", {
            "call helper": 0, "mov $helper, %eax; call *%rax": 4}, "ret")

    def test_refusals(self) -> None:
        program = self.loop("", 1)
        self.assertEqual(self.measure(program)["core"], "counter")
        self.refuses("try --core counter", "--core", "24k", program)
        self.refuses("not a MIPS executable", "annotate", "loop1.json", "loop")
        self.refuses("link it with -static", self.build("a.c", "int main;"))
