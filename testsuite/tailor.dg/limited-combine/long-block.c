/* A constant decides no branch if its register is set again, however far on
   in the block.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -fno-schedule-insns -fplugin-arg-tailor-only=limited-combine" } */

#include "../check.h"

#define TWENTY(x) x x x x x x x x x x x x x x x x x x x x

volatile int v = 1, w;

OPAQUE void
late (int x, volatile int *p)
{
  if (x > 5)
    {
      register int r __asm__("$4") = 0;
      __asm__ volatile("" : : "r"(r));
      TWENTY (TWENTY (TWENTY (*p = 0;)))
      __asm__ volatile("lw\t%0,%1" : "=r"(r) : "m"(v));
      x = r;
    }
  if (x)
    stranger (x);
}

int
main (void)
{
  late (6, &w);
  CHECK (calls_made == 1);
}
