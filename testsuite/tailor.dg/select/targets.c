/* It works on each target that has conditional moves.  GCC is kept from making
   them itself.  */
/* { dg-do run { target mips*-*-* x86_64-*-* aarch64-*-* riscv*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select --param max-rtl-if-conversion-unpredictable-cost=0 --param max-rtl-if-conversion-insns=0" } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select --param max-rtl-if-conversion-unpredictable-cost=0 --param max-rtl-if-conversion-insns=0 -mtune=sifive-7-series" { target riscv*-*-* } } */

#include "../check.h"

OPAQUE long
flip (long a, long b, long x, long y)
{
  if (__builtin_expect_with_probability (a < b, 1, 0.5))
    x ^= y;
  return x * 3 + a;
}

int
main (void)
{
  CHECK (flip (1, 2, 5, 6) == 10 && flip (2, 2, 5, 6) == 17);
  CHECK (flip (-1, 0, 5, 6) == 8 && flip (0, -1, 5, 6) == 15);
  return 0;
}

/* { dg-final { scan-remark {select: replaces a branch} { except x86_64-*-* 16 } } } */
