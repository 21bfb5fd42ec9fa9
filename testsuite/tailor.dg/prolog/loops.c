/* Saves stay out of a loop, even one with an empty inner loop and
   conditional stores; and an error path's frame stays out of delay slots.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog -O3 -fPIC" } */

#include "../check.h"

volatile int spin;
int stored;

OPAQUE int
walk (const int *p, int n)
{
  if (!p)
    return -1;
  for (int i = 0; i < n; ++i)
    {
      while (spin)
        ;
      if (p[i] & 1)
        stored = i;
      if (RARELY (p[i] < 0))
        n -= stranger (0);
    }
  return n;
}

OPAQUE int
tails (int x)
{
  int y = stranger (x);
  return y & 1 ? stranger (y + x) : stranger (y - x);
}

int
main (void)
{
  int values[] = { 2, 3, -2, 4, 5 };
  CHECK (walk (0, 1) == -1 && walk (values, 5) == 4 && stored == 1);
  CHECK (tails (2) == 6 && tails (3) == 2);
  return 0;
}
