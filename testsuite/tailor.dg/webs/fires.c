/* A long filter reloads its taps.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=webs" } */

#include "../check.h"

#define FOUR(i) x[i] * w[(i) % 5] + x[i + 1] * 3 + x[i + 2] * 5 + x[i + 3] * 9

OPAQUE int
filter (const short *x, const short *w, int n)
{
  int best = 0;
  for (int i = 0; i < n; ++i, ++x)
    best ^= FOUR (0) + FOUR (4) + FOUR (8) + FOUR (12) + FOUR (16) + FOUR (20) + FOUR (24) + FOUR (28) + FOUR (32);
  return best;
}

int
main (void)
{
  short x[40] = { [1] = 1 }, w[5] = { 2 };
  CHECK (filter (x, w, 2) == 1);
  return 0;
}

/* { dg-final { scan-remark {limit-commoning: reloads [0-9]+ values} } } */
