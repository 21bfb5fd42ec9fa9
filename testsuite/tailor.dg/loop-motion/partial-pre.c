/* A value that only some trips need is not loaded again.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=partial-pre" } */

#include "../check.h"

OPAQUE int
total (const int *limit, const int *x, int n)
{
  int sum = *limit;
  for (int i = 0; i < n; ++i)
    if (x[i] < 0)
      sum += stranger (*limit) + *limit;
    else if (x[i] > 5)
      sum += *limit;
  return sum;
}

int
main (void)
{
  static const int x[] = { 1, 9, -1, 9 }, limit = 10;
  CHECK (total (&limit, x, 4) == 51);
  return 0;
}

/* { dg-final { scan-remark-in total {only some paths} } } */
/* { dg-final { scan-remark-not-in main {only some paths} } } */
