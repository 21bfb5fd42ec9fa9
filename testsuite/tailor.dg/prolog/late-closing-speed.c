/* GCC's scheduler must not close the frame before the loads that reach it
   through a pointer: a signal could overwrite what they read.  */
/* { dg-do compile { target mips*-*-* x86_64-*-* riscv*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog" } */

#include "late-closing.h"

/* { dg-final { scan-remark {place-saves: sets up the frame} { except x86_64-*-* 16 } } } */
/* { dg-final { scan-function-not walk {addiu\t\$sp,\$sp,\d+\n(\t[^jb\n][^\n]*\n)*\tl[wd]\t} { target mips*-*-* } } } */
/* { dg-final { scan-function-not walk {addq\t\$\d+, %rsp\n(\t[^rj\n][^\n]*\n)*\tmovq\t\d*\(} { target x86_64-*-* } } } */
