/* On MIPS I no load goes in a slot, and no branch annuls.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=delay-slots,schedule -march=r3000 -mfp32 -mno-branch-likely" } */

#include "../check.h"

int
sum (int **p)
{
  int total = 0;
  for (; p; p = (int **)p[1])
    total += *p[0];
  return total;
}

/* { dg-final { scan-function-not sum {\tb[a-z]*\t[^\n]*\n\tlw} } } */
/* { dg-final { scan-function-not sum {\t(beql|bnel)\t} } } */
