/* A function that can be interposed, or is weak or noipa, is a stranger.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=calls -fPIC" } */

#include "../check.h"

int counter;

__attribute__ ((noinline)) int
exported (void)
{
  return ++counter;
}

__attribute__ ((weak, visibility ("hidden"))) int
replaceable (void)
{
  return --counter;
}

int
caller (void)
{
  return exported () + replaceable () + stranger (1) + counter;
}

/* { dg-final { scan-function-not caller {\tbal\t} } } */
/* { dg-final { scan-remark {no direct call to exported: another definition may replace it} } } */
