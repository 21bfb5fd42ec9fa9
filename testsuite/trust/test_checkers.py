"""Plants faults, which "verify" must find.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from bench import common

from .harness import PluginTest

EARLY, LATE = "tailor-unspeculate1", "tailor-delay-slots2"

SAVES = "int g (int); int f (int x) { return g (x) + g (1) + x; }"


class CheckerTest(PluginTest):
    def check(self, fault: str, after: str, source: str, message: str,
              *flags: str) -> None:
        """SOURCE passes, but fails with MESSAGE once FAULT is planted."""
        def errors(name: str) -> str:
            return self.compile(
                source, ["verify", "only=unspeculate,delay-slots"],
                f"-fplugin={self.plugin.with_name('planter.so')}",
                f"-fplugin-arg-planter-{name}={after}",
                "-fasynchronous-unwind-tables", *flags).stderr

        self.assertEqual(errors("nothing"), "")
        culprit = after[len("tailor-"):-1] if after in (EARLY, LATE) else ".*"
        self.assertRegex(errors(fault),
                         f"error: tailor: verify: after {culprit}, in 'f' "
                         rf"at insn \d+: .*{message}")

    def needs_o32(self) -> None:
        if not common.ask(self.gcc, "-dumpmachine").startswith(
                ("mips-", "mipsel-")):
            self.skipTest("only for 32-bit MIPS")

    def test_result(self) -> None:
        for after in EARLY, LATE:
            self.check("constant", after, "long f (long x) { return x + 17; }",
                       "return gets another value")

    def test_argument(self) -> None:
        self.check("constant", EARLY,
                   "void g (long); void f (long x) { g (x + 17); }",
                   "call gets another value")

    def test_rare_path(self) -> None:
        self.check("constant", EARLY, """
            void g (long);
            void f (long x, long y, long z) {
              for (int i = 0; i < 100000; i++) g (i);
              if (x == 12345) { g (0); if (y == 54321) g (z + 17); }
            }""", "call gets another value")

    def test_tested_value(self) -> None:
        self.check("constant", EARLY,
                   "void g (void); void f (long x, long y) "
                   "{ if (x + 17 == y) g (); }", "branch tests another value")

    def test_lost_store(self) -> None:
        self.check("lost-store", EARLY, "void f (int *p) { *p = 1; }",
                   "other values in memory")

    def test_volatile_order(self) -> None:
        self.check("swapped-stores", EARLY,
                   "void f (volatile int *p) { p[0] = 1; p[1] = 2; }",
                   "other volatile operations")

    def test_load_past_call(self) -> None:
        self.check("late-load", EARLY,
                   "void g (void); long f (long *p) "
                   "{ long x = *p; g (); return x; }",
                   "return gets another value")

    def test_reversed_branch(self) -> None:
        self.check("reversed-branch", EARLY,
                   "void g (void); void f (int x) { if (x) g (); }",
                   "out of order")

    def test_annulled_slot(self) -> None:
        self.needs_o32()
        self.check("annulled-slot", LATE,
                   "void g (void); void f (int *p, int x) "
                   "{ *p = 0; if (x) g (); }", "other values in memory")

    def test_lost_restore(self) -> None:
        self.check("lost-restore", "dwarf2", SAVES, "is not restored",
                   "-fno-asynchronous-unwind-tables", "-fno-unwind-tables")

    def test_lost_release(self) -> None:
        self.check("lost-release", "dwarf2", SAVES,
                   "stack pointer is not restored",
                   "-fno-asynchronous-unwind-tables", "-fno-unwind-tables")

    def test_lost_table_pointer(self) -> None:
        self.needs_o32()
        self.check("lost-table-pointer", "dwarf2", SAVES, "table of globals")

    def test_distant_table_pointer(self) -> None:
        """Its slot lies past 32 KiB of outgoing arguments."""
        self.needs_o32()
        self.check("lost-table-pointer", "dwarf2", """
            struct big { int words[20000]; } value;
            int g (struct big);
            int f (void) { return g (value) + g (value); }
            """, "table of globals")

    def test_frame_address(self) -> None:
        for fault in "lost-frame-note", "early-note":
            self.check(fault, "dwarf2", SAVES, "wrong frame address")

    def test_saved_register(self) -> None:
        self.check("lost-save-note", "dwarf2", SAVES, "in the wrong place")
