/* The fast paths give what the libraries give, on both sides of each test.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=calls" } */

#include "../check.h"

#include <string.h>

typedef long long wide;
typedef unsigned long long uwide;

/* NAME, with a fast path, and plain_NAME, without.  */
#define BOTH(RESULT, NAME, TYPE, VALUE)                                       \
  OPAQUE RESULT NAME (TYPE a, TYPE b, size_t n) { return VALUE; }             \
  OPAQUE __attribute__ ((cold))                                               \
  RESULT plain_##NAME (TYPE a, TYPE b, size_t n)                              \
  {                                                                           \
    return VALUE;                                                             \
  }
#define SAME(NAME, A, B, N) CHECK (NAME (A, B, N) == plain_##NAME (A, B, N))

static inline int
sign (int x)
{
  return (x > 0) - (x < 0);
}

BOTH (wide, quotient, wide, a / b)
BOTH (wide, rest, wide, a % b)
BOTH (uwide, unsigned_quotient, uwide, a / b)
BOTH (wide, millions, wide, a / 1000003)
BOTH (double, to_double, wide, a)
BOTH (float, to_float, uwide, a)
BOTH (wide, from_double, double, a)
BOTH (int, blocks, const char *, sign (memcmp (a, b, n)))
BOTH (int, strings, const char *, sign (strcmp (a, b)))
BOTH (int, literal, const char *, sign (strcmp (a, "\377long enough")))
BOTH (int, prefix, const char *, sign (strncmp (a, b, 9)))

int
main (void)
{
  static const wide edges[]
      = { 1,          7,          0x1000001, 0x7fffffff,
          0x80000000, 0xffffffff, 1LL << 32, (1LL << 53) + 1 };
  for (int i = 0; i < 16; ++i)
    {
      wide a = i & 1 ? -edges[i / 2] : edges[i / 2];
      for (int j = 0; j < 16; ++j)
        {
          wide b = j & 1 ? -edges[j / 2] : edges[j / 2];
          SAME (quotient, a, b, 0);
          SAME (rest, a, b, 0);
          SAME (unsigned_quotient, a, b, 0);
        }
      SAME (millions, a, 0, 0);
      SAME (to_double, a, 0, 0);
      SAME (to_float, a, 0, 0);
      SAME (from_double, a + 0.75, 0, 0);
    }

  static const char texts[][20] = { "",
                                    "a",
                                    "\377long enough",
                                    "0123456789abcdef0",
                                    "0123456789abcdef1",
                                    "0123456789abcde\200" };
  for (int i = 0; i < 6; ++i)
    for (int j = 0; j < 6; ++j)
      {
        for (size_t n = 0; n <= 20; ++n)
          SAME (blocks, texts[i], texts[j], n);
        SAME (strings, texts[i], texts[j], 0);
        SAME (literal, texts[i], 0, 0);
        SAME (prefix, texts[i], texts[j], 0);
      }
  return 0;
}

/* { dg-final { scan-remark {a short comparison in line} } } */
/* { dg-final { scan-remark {first bytes in line} } } */
/* { dg-final { scan-function quotient {\tdivu\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not plain_quotient {\tdivu\t} } } */
/* { dg-final { scan-function to_double {cvt.d.w} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function from_double {trunc.w.d} { target mips-*-* mipsel-*-* } } } */
