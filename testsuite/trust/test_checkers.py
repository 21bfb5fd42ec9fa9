"""Plants faults, which "verify" must find.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from bench import common

from .harness import PluginTest

# A stage is named by its pass, and the pass of GCC's that it comes before.
EARLY, LATE = "tailor-early-unspeculate", "tailor-fill-slots"
MOTION, PIPELINE = "tailor-promote-memory", "tailor-pipeline"
UNROLL = "tailor-unroll-loops"
# The passes of the stages that have other names.
OWNERS = {"early-unspeculate": "sink-branches",
          "choose-tables": "branch-tables"}

SAVES = "int g (int); int f (int x) { return g (x) + g (1) + x; }"
SAVES_FLOAT = """double g (double);
    double f (double x) { return g (x) * g (1) + x; }"""
COPIES = """void f (int *to, int *from, int n)
    { for (int i = 0; i < n; i++) to[i] = from[i] * from[i] * 3; }"""
# The callee, which needs $gp, and its caller.
CALLEE = """int k; __attribute__ ((noinline)) static int
    g (int a, int b, int c, int d, int e) { return a * b + c * d + e * k; }"""
CALLER = """static int g (int, int, int, int, int); int h (int);
    int f (int x, int y) { return g (h (x), x, y, x + y, x - y) + y; }"""
AS_WRITTEN = "-fno-toplevel-reorder", "-fno-ipa-cp", "-fno-ipa-sra"


class CheckerTest(PluginTest):
    def check(self, fault: str, after: str, source: str, message: str,
              *flags: str, passes: str = "unspeculate,delay-slots") -> None:
        """SOURCE passes, but fails with MESSAGE once FAULT is planted."""
        culprit = ".*"
        if after.startswith("tailor-"):
            stage = after.removeprefix("tailor-")
            culprit = passes = OWNERS.get(stage, stage)

        def errors(name: str) -> str:
            return self.compile(
                source, ["verify", f"only={passes}"],
                f"-fplugin={self.plugin.with_name('planter.so')}",
                f"-fplugin-arg-planter-{name}={after}",
                "-fasynchronous-unwind-tables", *flags).stderr

        self.assertEqual(errors("nothing"), "")
        self.assertRegex(errors(fault),
                         f"error: tailor: verify: after {culprit}, in '[fg]' "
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

    def test_access_to_closed_frame(self) -> None:
        self.check("late-access", "dwarf2", """
            long *g (long *);
            long f (void) { long a[40]; return *g (a); }""",
                   "frame may be used after it is closed",
                   "-fno-delayed-branch", "-fno-asynchronous-unwind-tables",
                   "-fno-unwind-tables")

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

    def test_note_width(self) -> None:
        self.needs_o32()
        for flag in "-mfp64", "-mips32r6":
            for order in "-EL", "-EB":
                self.check("narrow-note", "pro_and_epilogue", SAVES_FLOAT,
                           "register .f2. in the wrong place", flag, order)

    def test_save_width(self) -> None:
        self.needs_o32()
        self.check("narrow-save", "dwarf2", SAVES_FLOAT, "is not restored",
                   "-mfp64", "-fno-asynchronous-unwind-tables")

    def test_each_count_of_trips(self) -> None:
        """The fault shows only after so many trips, of either kind of loop."""
        self.needs_o32()
        for after in MOTION, PIPELINE, UNROLL:
            for trips in *range(10), 17:
                for end in "p + *n", "q":
                    with self.subTest(after=after, trips=trips, end=end):
                        self.check("constant", after, f"""
                            int total;
                            int f (int *p, int *q, int *n, int x) {{
                              int *i = p, *end = {end};
                              for (; i < end; i++)
                                total += *i *= *i * x;
                              return i - p == {trips} ? x + 17 : 0;
                            }}""", "return gets another value")

    def test_overlap(self) -> None:
        self.needs_o32()
        for after in PIPELINE, UNROLL:
            self.check("lost-overlap-test", after, COPIES,
                       "other values in memory")

    def test_overlap_with_variable(self) -> None:
        self.needs_o32()
        self.check("lost-overlap-test", MOTION, """
            unsigned state;
            void f (char *out) {
              for (int i = 0; i < 100; ++i) out[i] = state = state * 5 + 1;
            }""", "other values in memory")

    def test_store_in_long_loop(self) -> None:
        self.needs_o32()
        self.check("lost-last-store", UNROLL, """
            void f (int *p) { for (int i = 0; i < 4000; i++) p[i] *= p[i]; }
            """, "other values in memory")

    def test_branch_table(self) -> None:
        self.needs_o32()
        cases = "".join(f"case {i}: g ({i * i}); x += {i}; break;"
                        for i in range(8))
        self.check("short-step", "tailor-choose-tables",
                   "void g (int); void f (int x, int n) "
                   f"{{ while (n--) switch (x) {{ {cases} }} }}",
                   "call gets another value")

    def test_stages_that_edit_frames(self) -> None:
        self.needs_o32()
        for after in ("tailor-direct-calls", "tailor-gp-restores",
                      "tailor-place-saves"):
            self.check("constant", after, """
                int h (int);
                __attribute__ ((noinline)) static int g (int x)
                { return h (x) * 3; }
                int f (int x) { return x > 5 ? g (g (x + 17)) * x : 0; }
                """, "call gets another value")

    def test_order_of_passes(self) -> None:
        errors = self.compile(
            SAVES, [], f"-fplugin={self.plugin.with_name('planter.so')}",
            "-fplugin-arg-planter-late-hazards=shorten").stderr
        self.assertIn("'mach2' must run before 'load-delays'", errors)

    def test_missing_entry(self) -> None:
        self.needs_o32()
        self.check("other-entry", "dwarf2", CALLEE + CALLER,
                   "another function than its callee", passes="calls")

    def test_encoding(self) -> None:
        self.needs_o32()
        # In a cycle of calls, f is compiled before g.
        self.check("compressed-callee", "combine", """
            int f (int);
            __attribute__ ((noinline)) static int
            g (int a, int b, int c, int d, int e) { return f (a + e) * b; }
            __attribute__ ((noinline)) int
            f (int x) { return x ? g (x, x, x, x, x) + 1 : 0; }
            int h (int x) { return g (x, 1, 2, 3, x) + 1; }
            """, "from standard code into MIPS16 code", *AS_WRITTEN[1:],
                   passes="calls")

    def test_entry_needs_table(self) -> None:
        """It is found whichever of caller and callee is compiled first."""
        self.needs_o32()
        for source in CALLEE + CALLER, CALLER + CALLEE:
            self.check("lost-table-pointer", "dwarf2", source,
                       "table of globals", *AS_WRITTEN, passes="calls")

    def test_lost_argument(self) -> None:
        self.needs_o32()
        self.check("lost-argument", "dwarf2", CALLEE + CALLER,
                   "passes no argument in register .9", passes="calls")

    def test_lost_parameter(self) -> None:
        self.needs_o32()
        self.check("lost-parameter", "dwarf2", """
            __attribute__ ((noinline)) static int
            f (int a, int b, int c, int d, int e) { return a + b + c + d + e; }
            int g (int x) { return f (x, x, x, x, x) + 1; }
            """, "takes no argument from register .9", *AS_WRITTEN[1:],
                   passes="calls")

    def test_register_written_by_callee(self) -> None:
        self.check("forgotten-writes", "combine", """
            __attribute__ ((noinline)) static long g (long *p)
            { return p[0] / p[1] + p[2] / p[3] * (p[4] ^ p[5]); }
            long f (long *p, long x, long y) { return g (p) * x + y + *p; }
            """, "kept across a call whose callee writes it")

    def test_register_written_by_macro(self) -> None:
        self.needs_o32()
        self.check("kept-call-register", "alignments", """
            __attribute__ ((noinline)) int g (int x) { return x * 3; }
            int f (int x) { return g (x) + 1; }
            """, "25 is kept across a call whose macro writes it",
                   "-mno-explicit-relocs", "-fno-delayed-branch",
                   "-fno-semantic-interposition")
