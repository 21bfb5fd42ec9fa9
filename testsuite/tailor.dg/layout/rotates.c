/* The jump leaves the loop, unless the order is not tailor's to choose.  */
/* { dg-do run } */
/* { dg-options "-Os -fplugin-arg-tailor-only=layout" } */

#include "../check.h"

#define SUM(name, attribute) \
  __attribute__ ((noipa, attribute)) int name (int *p, int n) \
  { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }

SUM (small, used)
SUM (fast, optimize ("O2"))
SUM (fixed, optimize ("no-reorder-blocks"))

int
main (void)
{
  int a[] = { 3, 5, 9 };
  for (int n = 0; n < 4; n++)
    CHECK (small (a, n) == fast (a, n) && small (a, n) == fixed (a, n));
  CHECK (small (a, 3) == 17);
  return 0;
}

/* { dg-final { scan-remark-in small {fewer jumps run} { target mips*-*-* } } } */
/* { dg-final { scan-function small {\tb\t[^@]*\tlw\t[^@]*\tbne} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-not-in fast {fewer jumps run} } } */
/* { dg-final { scan-remark-not-in fixed {fewer jumps run} } } */
