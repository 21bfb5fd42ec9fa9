/* On PowerPC the frame stays where GCC put it.  Three paths that need the same
   registers share their saves, where GCC gives each its own.  */
/* { dg-do run { target powerpc-*-* } } */
/* { dg-options "-O2 -fasynchronous-unwind-tables -fplugin-arg-tailor-only=place-saves" } */

#include "../check.h"

OPAQUE int
three_ways (int n)
{
  int a, b, c, first = stranger (n);
  if (!RARELY (first < 4))
    return stranger (first) + 1;
  if (first == 1)
    {
      a = stranger (1), b = stranger (a), c = stranger (b);
      return stranger (c) + a * b + c;
    }
  if (first == 2)
    {
      a = stranger (2), b = stranger (a), c = stranger (b);
      return stranger (c) * a - b * c;
    }
  a = stranger (3), b = stranger (a), c = stranger (b);
  return (stranger (c) ^ a) + b - c;
}

/* Its frame is closed by way of another register.  */
OPAQUE int
wide (int n)
{
  volatile char bytes[40000];
  bytes[n] = 2;
  return RARELY (n) ? stranger (n) * stranger (n + 1) : stranger (bytes[n]) + 1;
}

int
main (void)
{
  CHECK (three_ways (0) == 15 && three_ways (1) == -2 && three_ways (2) == 2);
  CHECK (three_ways (7) == 10 && wide (0) == 4 && wide (1) == 6);
  return 0;
}

/* { dg-final { scan-remark-in three_ways {place-saves: saves \d registers only on the paths} } } */
/* { dg-final { scan-function-not three_ways {(\tstw 29,.*){2}} } } */
/* { dg-final { scan-remark-in wide {the prologue stays: the frame is set up in an unusual way} } } */
