/* No load, store or division is made unconditional.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select" } */

#include "../check.h"

OPAQUE int
load (const int *p, int x)
{
  return p ? *p : x;
}

OPAQUE void
store (int *p, int x)
{
  if (x)
    *p = x;
}

OPAQUE int
divide (int a, int b)
{
  return b ? a / b : a;
}

int
main (void)
{
  store (0, 0);
  CHECK (load (0, 3) == 3 && divide (5, 0) == 5);
  return 0;
}

/* { dg-final { scan-remark-not {select: replaces} } } */
