/* At -Os, the growth goes to the function that has the loop.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -fplugin-arg-tailor-grow=15" } */

#include "../check.h"

__attribute__ ((noipa)) int
thirds (int *p, int n)
{
  int s = 0;
  while (n--)
    s += p[n] / 3;
  return s;
}

__attribute__ ((noipa)) int
third (int x)
{
  return x / 3;
}

int
main (void)
{
  int a[] = { 3, 7, -9 };
  CHECK (thirds (a, 3) == 0 && third (7) == 2);
  return 0;
}

/* { dg-final { scan-remark-in thirds {is busy, and so is compiled for speed} } } */
/* { dg-final { scan-function-not thirds {\tb\t} } } */
/* { dg-final { scan-remark-not-in third {is busy} } } */
