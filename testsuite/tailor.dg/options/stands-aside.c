/* A stage that declines says why, and the slots are filled all the same.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2" } */

#include "../check.h"

#include <setjmp.h>

jmp_buf back;

int
guarded (int x)
{
  if (setjmp (back))
    return 0;
  return stranger (x + 1);
}

/* { dg-final { scan-remark {fill-slots: not run: the function calls setjmp} } } */
/* { dg-final { scan-remark {unspeculate: sink-[a-z]*: not run: the function calls setjmp} } } */
/* { dg-final { scan-function guarded {jr\t\$31\n\t[ad]} } } */
