/* A store sinks into both successors, where it fills the stall of a load.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=late-schedule -mtune=24kc" } */

#include "../check.h"

OPAQUE int
chase (int **p, int *noted, int a, int b)
{
  noted[0] = a;
  noted[1] = b;
  if (a > b)
    return **p;
  return *p[1] + 1;
}

int
main (void)
{
  int noted[2], *both[2] = { &noted[0], &noted[1] };
  CHECK (chase (both, noted, 5, 4) == 5 && chase (both, noted, 1, 8) == 9);
  return 0;
}

/* { dg-final { scan-remark-in chase {late-schedule: lowers an instruction} } } */
