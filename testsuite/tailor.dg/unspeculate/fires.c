/* A dependent group with a load sinks into the one path that uses it.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=unspeculate -fno-tree-sink" } */

#include "../check.h"

OPAQUE int
f (const int *p, int *out, int wanted)
{
  int x = (p[1] ^ 5) + 7;
  if (RARELY (wanted))
    *out = x;
  return wanted;
}

/* Only the exit needs the product.  */
OPAQUE int
last (const int *p)
{
  int product, x;
  do
    {
      x = *p++;
      product = (x ^ 3) << 2;
    }
  while (x > 0);
  return product;
}

int
main (void)
{
  int values[] = { 1, 2, -4 }, out = 0;
  CHECK (f (values, &out, 0) == 0 && out == 0);
  CHECK (f (values, &out, 1) == 1 && out == 14);
  CHECK (last (values) == (int)((unsigned)(-4 ^ 3) << 2));
  return 0;
}

/* { dg-final { scan-remark {:1[01]:.*sink-branches: sinks} { target mips*-*-* } } } */
/* { dg-final { scan-remark {:2[3-5]:.*sink-branches: sinks} { target mips*-*-* } } } */
/* { dg-final { scan-remark {optimized: tailor: unspeculate: sink-branches: sinks} { except x86_64-*-* 15 } } } */
