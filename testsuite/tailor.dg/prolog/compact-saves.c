/* Saves that open the frame are pushes on x86-64, and pairs on AArch64, where
   the frame's record is still made.  */
/* { dg-do run { target x86_64-*-* aarch64-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog" } */

#include "../check.h"

OPAQUE int
two_ways (int *p)
{
  if (RARELY (p[0] == 0))
    {
      int a = stranger (1), b = stranger (a), c = stranger (b);
      return stranger (c) + a * b + c;
    }
  if (RARELY (p[0] == 1))
    {
      int a = stranger (p[1]), b = stranger (a), c = stranger (b);
      return stranger (c) * a - b * c;
    }
  return p[0];
}

int
main (void)
{
  CHECK (two_ways ((int[]){ 0 }) == 15 && two_ways ((int[]){ 7 }) == 7);
  CHECK (two_ways ((int[]){ 1, 2 }) == -2);
  return 0;
}

/* { dg-final { scan-remark-in two_ways {place-saves: sets up the frame} } } */
/* { dg-final { scan-function two_ways {(\tpushq\t.*){3}} { target x86_64-*-* } { except x86_64-*-* 16 } } } */
/* { dg-final { scan-function-not two_ways {\(%rsp\)} { target x86_64-*-* } { except x86_64-*-* 16 } } } */
/* { dg-final { scan-function two_ways {(\tstp\tx29, x30, \[sp, -\d+\]!.*\tmov\tx29, sp.*){2}} { target aarch64-*-* } } } */
/* { dg-final { scan-function two_ways {\tstp\tx[12]\d, x[12]\d, \[sp, 16\]} { target aarch64-*-* } } } */
