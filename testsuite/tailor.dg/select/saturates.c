/* The nested diamonds of saturating arithmetic, at both limits.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select" } */

#include "../check.h"

#define CLAMP(x)                                                              \
  ((unsigned long)((x) + 32768) > 65535 ? ((x) > 0 ? 32767 : -32768) : (x))

OPAQUE short
lattice (short *v, const short *weights, short x, int n)
{
  while (n--)
    for (int i = 8; i--;)
      {
        long product = weights[i] == -32768 && x == -32768
                           ? 32767
                           : (short)((weights[i] * x + 16384) >> 15);
        long sum = v[i] + product;
        x = v[i + 1] = CLAMP (sum);
      }
  return x;
}

int
main (void)
{
  short v[9] = { 32000, 32000, -32000, -32000, 5, 5, 5, 5 };
  short weights[8] = { 32767, 0, 32767, 0, 0, 0, 0, 0 };
  CHECK (lattice (v, weights, 1, 1) == 32767 && v[3] == -32768);
  return 0;
}
