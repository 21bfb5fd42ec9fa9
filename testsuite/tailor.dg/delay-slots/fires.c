/* Slots are filled from before, from a target and by hopping; and liveness
   stays right where tests choose between two addresses.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=delay-slots -mtune=24kc" } */

#include "../check.h"

int left = 1, right = 2;

OPAQUE int *
choose (int a, int b, int c)
{
  return (a && b) || (!a && c > 3) ? &left : &right;
}

OPAQUE int
length (int **p)
{
  int sum = 0;
  for (int i = 0; i < 100; ++i, p = (int **)p[1])
    {
      if (RARELY (!p))
        return stranger (sum) + 1;
      sum += *p[0];
    }
  return sum;
}

OPAQUE int
first (int **p)
{
  int *q = *p;
  return RARELY (!q) ? -1 : *q + 1;
}

int
main (void)
{
  CHECK (first (&(int *){ &right }) == 3 && first (&(int *){ 0 }) == -1);
  int *second[] = { &right, 0 }, *first[] = { &left, (int *)second };
  CHECK (choose (1, 1, 0) == &left && choose (1, 0, 9) == &right);
  CHECK (choose (0, 1, 4) == &left && choose (0, 1, 3) == &right);
  CHECK (length (first) == 5);
  return 0;
}

/* { dg-final { scan-remark {fills a delay slot from before the branch} } } */
/* { dg-final { scan-remark {fills a delay slot from the (target|fall-through)} } } */
/* { dg-final { scan-remark {fills a delay slot .*annulled} } } */
