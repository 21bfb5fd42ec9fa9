"""Feedback for the plugin, and orders for the linker.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import os
import re
import subprocess
from pathlib import Path

from bench.common import ask, plugin_flags

from .harness import MeterTest

GCC = os.environ["TAILOR_GCC"]
PLUGIN = Path(f"build/{ask(GCC, '-dumpmachine')}/tailor.so").resolve()

# The pointer is "usual" in fifteen calls of sixteen; "mixed" has no favourite.
CALLS = """static int usual (int x) { return x + 3; }
static int other (int x) { return x * 5; }
int (*table[2]) (int) = { usual, other };
int never (int x) { return x * x; }
int main (void) {
  unsigned sum = 0, seed = 1;
  for (int i = 0; i < 4000; i++) {
    sum += table[i % 16 == 0] (i);
    sum += table[i % 2] (i);
    if ((seed = seed * 69069 + 1) >> 31) __asm__ volatile ("nop");
  }
  __builtin_printf ("%u\\n", sum);
}
"""

# Each busy function starts a new 1 KiB, so they all fight for the same lines.
FIGHT = "".join(
    f"__attribute__ ((noipa)) int busy{n} (int x) {{ return x + {n}; }}\n"
    f'void idle{n} (void) {{ __asm__ (".space 1008"); }}\n'
    for n in range(1, 4)) + """
void left_out (void) {}
void (*volatile kept[]) (void) = { idle1, idle2, idle3 };
int main (void) {
  int x = !kept[0];
  for (int i = 0; i < 20000; i++) x = busy1 (busy2 (busy3 (x)));
  return x != 120000;
}
"""
FIGHT_FLAGS = ("-O2", "-static", "-ffunction-sections", "-Wl,--gc-sections",
               "-fno-toplevel-reorder", "-fno-reorder-functions")


class FeedbackTest(MeterTest):
    def compile_with(self, feedback: Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [GCC, "-O2", "-static", "calls.c", "-o", "fed", "-fchecking=2",
             *plugin_flags(PLUGIN, ["verify", f"feedback={feedback}"]),
             "-fopt-info-optimized-missed-optall"],
            cwd=self.folder, capture_output=True, text=True)

    def test_a_usual_target_is_called_directly(self) -> None:
        self.measure(self.build("calls.c", CALLS, "-O2", "-g", "-static"))
        path = self.folder / "fed.json"
        self.meter("feedback", "calls.json", "calls.json", "-o", path)
        feedback = json.loads(path.read_text())
        self.assertEqual(feedback["targets"], {"calls.c:8": "usual"})
        self.assertGreater(feedback["mispredicted"]["calls.c:10"], 0.4)
        self.assertLess(feedback["mispredicted"]["calls.c:7"], 0.01)
        self.assertEqual(feedback["functions"]["never"][0], 0)

        self.assertEqual(re.findall(r"c:(\d+).*calls (\w+) directly where",
                                    self.compile_with(path).stderr),
                         [("8", "usual")])
        self.meter("compare", "calls", "fed")

        # Stale feedback changes no result, and a stranger is refused.
        feedback["targets"] = {"calls.c:8": "other", "calls.c:9": "printf"}
        path.write_text(json.dumps(feedback))
        self.assertIn("reaches printf, whose", self.compile_with(path).stderr)
        self.meter("compare", "calls", "fed")

    def test_bad_input_is_named(self) -> None:
        self.measure(self.build("calls.c", CALLS, "-O2", "-static", "-s"))
        self.refuses("build it with -g", "feedback", "calls.json")
        self.refuses("not a linker's map", "order", "calls.json", "calls.c")
        for name, complaint in (("none", "cannot read"),
                                ("calls.json", "is not from"),
                                ("calls.c", "is not from")):
            done = self.compile_with(Path(name))
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(complaint, done.stderr)


class OrderTest(MeterTest):
    def misses(self, *flags: str) -> int:
        subprocess.run([GCC, *FIGHT_FLAGS, "fight.o", "-o", "fight", *flags],
                       cwd=self.folder, check=True)
        self.assertNotIn(b"left_out", (self.folder / "fight").read_bytes())
        return int(self.measure(self.folder / "fight", "--icache",
                                "1K,1")["causes"]["icache"])

    def setUp(self) -> None:
        super().setUp()
        self.build("fight.o.c", FIGHT, *FIGHT_FLAGS, "-c")
        self.before = self.misses("-Wl,-Map=map")

    def test_with_the_default_script(self) -> None:
        self.meter("order", "fight.json", "map", "-o", "order.ld")
        self.assertIn("libc.a:", (self.folder / "order.ld").read_text())
        self.assertLess(self.misses("-Wl,-T,order.ld"), self.before / 10)

    def test_with_a_script_of_the_users(self) -> None:
        self.meter("order", "--list", "fight.json", "map", "-o", "hot.ld")
        script = ask(ask(GCC, "-print-prog-name=ld"), "--verbose")
        (self.folder / "own.ld").write_text(
            re.split("={20,}", script)[1].replace(
                "*(.text.unlikely ", "INCLUDE hot.ld *(.text.unlikely "))
        self.assertLess(self.misses("-Wl,-T,own.ld"), self.before / 10)

    def test_the_map_of_another_link_is_refused(self) -> None:
        self.misses("-Wl,-Ttext-segment=0x410000")
        self.refuses("not the map of the program", "order", "fight.json",
                     "map")
