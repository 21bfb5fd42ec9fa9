/* Values that are used often outside a loop do not crowd out the loop's own.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -fplugin-arg-tailor-only=weigh-spills" } */

#include "../check.h"

#define EACH(f) f (0) f (1) f (2) f (3) f (4) f (5) f (6) f (7) f (8) f (9)
#define LOAD(n) int v##n = p[n];
#define USE(n) q[0] = v##n; q[1] = v##n; q[2] = v##n; q[3] = v##n; q[4] = v##n;

OPAQUE int
crowded (int *p, volatile int *q, int n)
{
  EACH (LOAD)
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += stranger (i);
  EACH (USE)
  return sum;
}

OPAQUE int
straight (int x)
{
  return stranger (x) + x;
}

int
main (void)
{
  int p[10] = { [9] = 7 }, q[5];
  CHECK (crowded (p, q, 4) == straight (4) + 1 && q[4] == 7);
  return 0;
}

/* { dg-final { scan-remark-in crowded {values of loops in registers} } } */
/* { dg-final { scan-function-not crowded {\tjalr\t[^:]*\tsw\t[^:]*\(\$sp\)[^:]*\tb\t} } } */
/* { dg-final { scan-remark-not-in straight {values of loops} } } */
