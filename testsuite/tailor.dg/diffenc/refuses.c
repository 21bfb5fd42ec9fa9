/* An asm keeps its registers; a function that calls setjmp, or is microMIPS,
   keeps them all.  */
/* { dg-do compile { target mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=diffenc" } */

#include <setjmp.h>

int
pinned (int *p)
{
  register int value __asm__ ("$3") = p[0] + p[1];
  __asm__ volatile ("# holds %0" : "+r"(value));
  return value - p[2];
}

int
returns_twice (jmp_buf where, int *p)
{
  return setjmp (where) ? p[0] - p[1] : p[2];
}

__attribute__ ((micromips)) int
compressed (int *p)
{
  return p[0] - p[1] - p[2];
}

/* { dg-final { scan-function pinned {holds \$3\M} } } */
/* { dg-final { scan-remark {refuses.c:17:.*diffenc: not run} } } */
/* { dg-final { scan-remark {diffenc: not run: compressed code} } } */
