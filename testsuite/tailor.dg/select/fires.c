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

int
main (void)
{
  unsigned bits[] = { 1, 0, 1, 1 };
  CHECK (reduce (bits, 4, 2) == 702);
  return 0;
}

/* { dg-final { scan-remark {select: replaces a branch} { target mips*-*-* } } } */
