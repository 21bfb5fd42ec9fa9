/* An even branch around one addition becomes a conditional move.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select -fno-if-conversion2" } */

#include "../check.h"

OPAQUE unsigned
reduce (const unsigned *p, int n, unsigned step)
{
  unsigned a = 0, b = 1;
  for (int i = 0; i < n; ++i)
    {
      if (__builtin_expect_with_probability (p[i] & 1, 1, 0.5))
        {
          unsigned old = a;
          a = b;
          b = old;
        }
      a += step;
    }
  return a * 100 + b;
}

/* The arm reads a register that it has just set from one that it sets too.  */
OPAQUE unsigned
halve (unsigned high, unsigned limit, const unsigned *p)
{
  unsigned low = 0;
  while (high - low > 1)
    {
      unsigned middle = (low + high) / 2;
      if (p[middle] > limit)
        high = middle;
      else
        low = middle;
    }
  return low;
}

int
main (void)
{
  unsigned bits[] = { 1, 0, 1, 1 };
  unsigned sorted[] = { 1, 3, 5, 7, 9, 11 };
  CHECK (halve (6, 8, sorted) == 3 && halve (6, 1, sorted) == 0);
  CHECK (reduce (bits, 4, 2) == 702);
  return 0;
}

/* { dg-final { scan-remark {select: replaces a branch} { target mips*-*-* } } } */
