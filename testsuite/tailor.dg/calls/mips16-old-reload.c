/* A call to MIPS16 code goes through $25, which its stub also changes.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -mfp32 -mno-lra -fPIE" } */

#include "../check.h"

__attribute__ ((mips16, noinline, noclone)) static double
narrow (double x)
{
  return x + 1;
}

OPAQUE double
twice (double x)
{
  return narrow (narrow (x));
}

OPAQUE int
nothing_else (int x)
{
  return narrow (x);
}

int
main (void)
{
  CHECK (twice (1) == 3 && nothing_else (4) == 5);
  return 0;
}
