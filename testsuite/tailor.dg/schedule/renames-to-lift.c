/* A result that is live on the other side of a branch rises above it under
   another name.  A division, which may trap, stays below.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=schedule -fno-schedule-insns" } */

#include "../check.h"

OPAQUE unsigned
squares (int **p, int n, unsigned x, unsigned *out)
{
  for (int i = 0; i < n; i++)
    {
      if (!RARELY (!*p[i]))
        out[0] = x *= x;
      out[1] ^= x;
    }
  return x;
}

OPAQUE unsigned
divides (int **p, int n, unsigned x, unsigned by, unsigned *out)
{
  for (int i = 0; i < n; i++)
    if (!RARELY (!*p[i]))
      out[0] = x /= by;
  return x;
}

int
main (void)
{
  int no = 0, yes = 1, *flags[] = { &no, &yes, &no, &yes };
  unsigned out[2] = { 0, 0 };
  CHECK (squares (flags, 4, 3, out) == 81 && out[0] == 81 && out[1] == (3 ^ 81));
  CHECK (divides (flags, 1, 7, 0, out) == 7 && divides (flags, 4, 36, 3, out) == 4);
  return 0;
}

/* { dg-final { scan-remark-in squares {lifts.*with renaming} { target mips*-*-* } } } */
