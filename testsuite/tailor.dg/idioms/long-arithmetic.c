/* Straight code for long integers gives what GCC's own does.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=long-arithmetic" } */

#include "../check.h"

typedef long long wide;
typedef unsigned long long uwide;

#define BOTH(NAME, TYPE, VALUE)                                               \
  OPAQUE TYPE NAME (TYPE a, TYPE b) { return VALUE; }                         \
  OPAQUE __attribute__ ((no_tailor)) TYPE plain_##NAME (TYPE a, TYPE b)       \
  {                                                                           \
    return VALUE;                                                             \
  }
#define SAME(NAME, TYPE, VALUE) CHECK (NAME (a, b) == plain_##NAME (a, b));
#define CASES(X)                                                              \
  X (millions, uwide, a / 1000000)                                            \
  X (sevenths, uwide, a / 7)                                                  \
  X (even, uwide, a / 14)                                                     \
  X (rest, uwide, a % 4294967291u)                                            \
  X (long_rest, uwide, a % 10000000000000001)                                 \
  X (signed_part, wide, a / 1000)                                             \
  X (negated, wide, a / -7)                                                   \
  X (signed_rest, wide, a % -86400)                                           \
  X (signed_long_rest, wide, a % 0x7fffffffffffffff)                          \
  X (below, uwide, a < b)                                                     \
  X (at_most, wide, a <= b ? stranger (1) : 0)                                \
  X (above, wide, a > -5)                                                     \
  X (near_top, wide, a >= 0x7fffffff00000005)                                 \
  X (small, uwide, a <= 0x100000007)                                          \
  X (least, wide, a < b ? a : b)                                              \
  X (most, uwide, a > 77 ? a : 77)                                            \
  X (ones, uwide, __builtin_popcountll (a) * 64 + __builtin_popcount (b))     \
  X (zeros, uwide, a ? __builtin_ctzll (a) : 64)
CASES (BOTH)

OPAQUE __attribute__ ((cold)) uwide seldom (uwide a) { return a / 1000000; }

int
main (void)
{
  static const unsigned words[] = { 0, 1, 4, 5, 7, 8, 77, 0x7fffffff, 1u << 31, -6, -5, -4, -1, 0x9e3779b9 };
  for (int i = 0; i < 14 * 14; ++i)
    for (int j = 0; j < 14 * 14; j += 3)
      {
        uwide a = (uwide)words[i / 14] << 32 | words[i % 14],
              b = (uwide)words[j / 14] << 32 | words[j % 14];
        CASES (SAME)
      }
  return 0;
}

/* { dg-final { scan-function-not millions __udivdi3 { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not signed_rest __moddi3 { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not below {\tb(eq|ne)} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not ones __popcount { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not zeros __ctz { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function seldom __udivdi3 { target mips-*-* mipsel-*-* } } } */
