/* GCC's scheduler must not close the frame before the loads that reach it
   through a pointer: a signal could overwrite what they read.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-Os" } */

#include "late-closing.h"

/* { dg-final { scan-remark {place-saves: sets up the frame} } } */
/* { dg-final { scan-function-not walk {addiu\t\$sp,\$sp,\d+\n(\t[^jb\n][^\n]*\n)*\tl[wd]\t} { target mips*-*-* } } } */
