"""Checks MIPS16 and 64-bit code, on paper and against binutils.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import re
import subprocess

from .harness import EXIT, MeterTest, abi_flags, function

CALL = "jal short; nop"

# Uses most of what GCC makes.  Its result is even.
WORK = """
volatile long long wide = 0x123456789; volatile double real = 3;
struct __attribute__ ((packed)) { char c; volatile long long n; } odd;
signed char bytes[300]; unsigned short halves[300]; int words[300];
__attribute__ ((noipa)) int
step (int a, unsigned b, int c, int d, int e)
{
  switch (a % 6)
    {
    case 0: return bytes[b & 255] + (halves[c & 255] >> 3) - 1000;
    case 1: return words[299] = (signed char) (a * b) ^ (short) ~c;
    case 2: return halves[7] = b / (d | 1) + (a << (e & 7));
    case 3: return bytes[200] = (b < 9000) + (c < d) + (b >> 13);
    case 4: return step (a + 1, b, -c, 70000, e) + step (0, a, b, c, d);
    default: return (unsigned char) a == 77 ? c >> (d & 3) : b % 1000;
    }
}
int
work (void)
{
  int sum = 0;
  for (int i = 0; i < 60; i++)
    sum += step (i, sum, i * 3, sum >> 2, i);
#if _MIPS_SIM != _ABIO32
  odd.n = wide * sum / (wide >> 33 | 1) + __builtin_bswap64 (wide << sum % 9);
  sum += odd.n % 7 + __builtin_clzll (wide) + (wide >> 35 & 7) + real * wide;
#endif
  return sum * 2;
}
"""
START = """
void __start (void)
{
  register int status __asm__ ("$4") = work () & 1;
  __asm__ volatile ("li $2, %d; syscall" : : "r" (status));
}
"""


def short(body: str) -> str:
    """A helper that holds the MIPS16 function "short"."""
    return (f"nop; .set mips16; .type short, @function; short: {body};"
            ".size short, . - short; .set nomips16; .balign 4")


class CodeTest(MeterTest):
    def trip(self, body: str) -> dict[str, float]:
        """The cycles of BODY, without those of the jalx and its slot."""
        cycles = self.per_trip(CALL, helper=short(body))
        self.assertEqual(
            self.per_trip(CALL, helper=short(body), endian="-EB"), cycles)
        cycles["work"] -= 1
        cycles["nops"] -= 1
        return {cause: n for cause, n in cycles.items() if n}

    def test_mips16_operands(self) -> None:
        self.assertEqual(
            self.trip("move $2, $23; lw $3, 4000($2); cmp $3, $2;"
                      "move $4, $24; mult $4, $3; mflo $4; jr $31;"
                      "sw $4, 8($2)"),
            {"work": 6, "copies": 2, "stalls": 1 + 1 + 3})

    def test_mips16_jumps_without_slots(self) -> None:
        # Each loses a cycle if it is taken.
        self.assertEqual(self.trip("b 1f; nop; 1: jrc $31"),
                         {"jumps": 1, "work": 1, "stalls": 2})
        self.assertEqual(
            self.trip("move $2, $22; beqz $2, 1f; bnez $2, 1f; .space 600;"
                      "1: jr $31; nop"),
            {"copies": 1, "work": 3, "nops": 1, "stalls": 1})

    def test_mips16_calls_return_as_predicted(self) -> None:
        self.assertEqual(
            self.trip("move $7, $31; jal leaf; nop; move $31, $7; jr $31; nop;"
                      ".balign 4; leaf: jr $31; nop"),
            {"copies": 2, "work": 3, "nops": 3})

    def test_mips16_save_and_restore(self) -> None:
        # A cycle for each of five registers.  "restore" overwrites the
        # constant, and "save" reads the other.
        self.assertEqual(
            self.trip("li $16, 1; save 32, $31, $16-$19; li $17, 1;"
                      "restore 32, $31, $16-$19; jr $31; nop"),
            {"saves": 10, "constants": 1, "unread": 1, "work": 1, "nops": 1})

    def test_blocks_that_read_as_either_kind_of_code(self) -> None:
        # One extended branch; then two 32-bit words that start like "extend".
        self.assertEqual(
            self.trip("b 1f; .space 4000; 1: jr $31; nop"),
            {"jumps": 1, "stalls": 1, "work": 1, "nops": 1})
        self.assertEqual(
            self.per_trip("b 2f; nop; 1: b 3f; nop; .space 12000;"
                          "2: b 1b; addiu $8, $8, -3000; 3:",
                          helper=short("jrc $31")),
            {"jumps": 3, "nops": 2, "work": 1})

    def test_hidden_mips16_function_at_the_end_of_a_page(self) -> None:
        # QEMU's block ends there, after two extended instructions.
        program = self.build("a.c", """
            asm (".text; .balign 4096; .space 4088");
            int x;
            __attribute__ ((visibility ("hidden"))) int f () { return x; }
            int (*volatile p) () = f;
            int main () { return p (); }""",
                             "-mips16", "-Os", "-fno-toplevel-reorder",
                             "-rdynamic")
        self.assertIn("f", [function["name"] for function
                            in self.measure(program)["functions"]])

    def test_mips16_listing_agrees_with_objdump(self) -> None:
        def normal(text: str) -> str:
            text = re.sub(r"[$\s]|0x|<.*", "", text)
            text = text.replace("s8", "fp").replace("zero,", "")
            return re.sub(r"(\w\w),\1\b", r"\1", text)

        program = self.build("a.c", WORK + "int main () { work (); }",
                             "-mips16", "-Os", "-static")
        self.measure(program)
        objdump = subprocess.check_output(
            [os.environ["TAILOR_GCC"], "-print-prog-name=objdump"], text=True)
        dump = subprocess.check_output(
            [objdump.strip(), "-d", "--no-show-raw-insn", program], text=True)
        theirs = dict(re.findall(r"(?m)^ +(\w+):\t(.*)", dump))
        ours = re.findall(r"(?m)[ >](\w{6}): (.*)", self.meter(
            "annotate", "a.json", "step", "work", "main").stdout)
        self.assertGreater(len(ours), 100)
        for address, text in ours:
            # objdump has its own way with lists and with constants.
            if not re.search(r"save|restore|\$pc", text):
                self.assertEqual(normal(text), normal(theirs[address]))

    def test_64_bit_operands(self) -> None:
        for abi, endian in (("n32", "-EB"), ("64", "-EL")):
            self.check("stalls", {
                "ld $8, 8($s7); dsll32 $9, $8, 1": 1,
                "lwu $8, 0($s7); dinsu $8, $9, 40, 2": 1,
                "daddiu $8, $s7, 8; sd $0, 0($8)": 1,
                "ddiv $0, $s6, $s6; mflo $8; dsrav $9, $9, $8": 19 + 4,
                "dmtc1 $8, $f3; add.d $f1, $f3, $f3; dmfc1 $8, $f1": 1 + 3,
                # Odd and even FP registers are apart.
                "add.d $f1, $f2, $f2; add.d $f4, $f0, $f0": 0,
            }, abi=abi, endian=endian)

    def test_compiled_64_bit_code(self) -> None:
        for abi, endian in (("n32", "-EL"), ("64", "-EB")):
            program = self.build(
                "a.c", WORK + START % EXIT[abi], *abi_flags(abi), endian,
                "-O2", "-static", "-nostdlib", "-mno-abicalls", "-fno-pic",
                "-G0")
            run = self.measure(program)
            self.assertEqual(self.measure(program), run)
            self.assertGreater(function(run, "work")["causes"]["saves"], 4)
            listing = self.meter("annotate", "a.json", "work").stdout
            self.assertRegex(listing, r"sd \$ra, ")
            self.assertRegex(listing, r"move \$a4, ")
