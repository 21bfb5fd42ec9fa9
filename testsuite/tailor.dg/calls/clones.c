/* A local function is copied for its constant arguments.  One that a program
   may interpose is not.  */
/* { dg-do run } */
/* { dg-options "-O2 -fPIE -fno-ipa-icf -fplugin-arg-tailor-only=clones" } */

#include "../check.h"

static int twice (int x) { return 2 * x; }
static int thrice (int x) { return 3 * x; }

#define APPLY(NAME)                                                           \
  __attribute__ ((noinline)) int NAME (int (*f) (int), int n)                 \
  {                                                                           \
    int sum = 0;                                                              \
    for (int i = 0; i < n; ++i)                                               \
      sum += f (i) ^ sum;                                                     \
    return sum;                                                               \
  }
static APPLY (local)
APPLY (exported)

OPAQUE int
both (int n)
{
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += local (twice, i) + local (thrice, i) - exported (twice, i) - exported (thrice, i);
  return sum;
}

int
main (void)
{
  return both (9);
}

/* { dg-final { scan-assembler {local.constprop} } } */
/* { dg-final { scan-assembler-not {exported.constprop} { target mips*-*-* } } } */
