/* The linker would discard the stub that passes a double between modes.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fno-pie -no-pie -Wl,--gc-sections -fplugin-arg-tailor-grow=100" } */

#include "../check.h"

OPAQUE double
sum (double step, int n)
{
  double total = 0;
  while (n--)
    total += step * n;
  return total;
}

int
main (void)
{
  CHECK (sum (1, 9) == 36);
  return 0;
}

/* { dg-final { scan-remark-in sum {stays compressed.*floating-point} } } */
