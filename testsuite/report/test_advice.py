"""Follows the advice of reports, and requires that the refusal then goes.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import shutil
from dataclasses import dataclass

from .harness import ReportTest


@dataclass(frozen=True)
class Case:
    """SOURCE is compiled with the first of each pair, and then the second.
    The macro X stands for the pair of CHANGE."""

    advice: str
    source: str
    change: tuple[str, str] = ("", "")
    flags: tuple[str, str] = ("", "")


CALLER = """X int g (int *p) { return p[0] * p[1] + p[2]; }
int f (int *p) { return g (p) + g (p + 1); }"""
LOCAL = "__attribute__ ((noinline)) static"
EARLY_EXIT = """int use (char *);
int f (int n)
{ if (__builtin_expect (n < 0, 1)) return 0; X return use (b) + n; }"""
LOOP = """int g (int); static inline int h (int x) { return x + 1; }
void f (int *restrict p, int *restrict q, int n)
{ for (int i = 0; i < 1000; i++) { X } }"""
PRODUCT = "p[i] = q[i] * n;"
NEST = """int a[64][64], b[64][64]; void f (int n) { X }"""
ROWS = "for (int i = 1; i < 63; i++) "
COLUMNS = "for (int j = 1; j < 63; j++) "
SCALE = "a[i][j] = b[i][j] * n;"

CASES = [
    Case("make the callee static", CALLER,
         ("__attribute__ ((noinline))", LOCAL), ("-fPIC", "-fPIC")),
    Case("use -fno-semantic-interposition", CALLER,
         ("__attribute__ ((noinline))",) * 2,
         ("-fPIC", "-fPIC -fno-semantic-interposition")),
    Case("callee with -fno-ipa-ra", CALLER,
         (LOCAL + ' __attribute__ ((optimize ("no-ipa-ra")))', LOCAL)),
    Case("take noipa", CALLER, ("__attribute__ ((noipa)) static", LOCAL)),
    Case("do without alloca", EARLY_EXIT, ("char b[n];", "char b[64];")),
    Case("move the large locals", EARLY_EXIT,
         ("char b[40000];", "static char b[40000];")),
    Case("move the setjmp", "#include <setjmp.h>\njmp_buf e; int guarded ();"
         + LOOP, (PRODUCT + "} if (setjmp (e)) { g (0);",
                  PRODUCT + "} if (guarded ()) { g (0);")),
    Case("do without -fnon-call", LOOP, (PRODUCT, PRODUCT),
         ("-fexceptions -fnon-call-exceptions", "-fexceptions")),
    Case("let the callee be inlined", LOOP,
         ("p[i] = g (q[i] * n);", "p[i] = h (q[i] * n);")),
    Case("move the asm or the volatile", LOOP,
         (PRODUCT + 'asm volatile ("sync");',
          PRODUCT + '} { asm volatile ("sync");')),
    Case("move the asm into a function", "int g (int), v;"
         "int f (int x) { X; return g (x) + g (v) + v; }",
         ('asm volatile ("sync")', "g (0)")),
    Case("use a table", LOOP, (
        "switch (q[i]) {" + "".join(
            f"case {k}: p[i] = p[i] * {2 * k + 3} ^ n; break;"
            for k in range(12)) + "}",
        "p[i] = p[i] * (2 * q[i] + 3) ^ n;")),
    Case("count to a local bound", NEST,
         (ROWS + "for (int j = 0; b[i][j]; j++)" + SCALE,
          ROWS + COLUMNS + SCALE)),
    Case("bounds that do not depend", NEST,
         (ROWS + "for (int j = 0; j < i; j++)" + SCALE,
          ROWS + COLUMNS + "a[i][j] = j < i ? b[i][j] * n : a[i][j];")),
    Case("read it into a local", "struct s { int scale; };"
         "void f (int *p, struct s *s, int n) { X }",
         ("for (int i = 0; i < n; i++) if (p[i]) p[i] *= s->scale;",
          "int k = s->scale;"
          "for (int i = 0; i < n; i++) if (p[i]) p[i] *= k;")),
]


class AdviceTest(ReportTest):
    def advice(self, case: Case, step: int) -> str:
        shutil.rmtree(self.folder / "reports", ignore_errors=True)
        self.make_report(case.source.replace("X", case.change[step]),
                         *case.flags[step].split())
        return "\n".join(line for line in self.summary().splitlines()
                         if "Try:" in line)

    def test_following_it_ends_the_refusal(self) -> None:
        for case in CASES:
            with self.subTest(case.advice):
                self.assertIn(case.advice, self.advice(case, 0))
                self.assertNotIn(case.advice, self.advice(case, 1))
