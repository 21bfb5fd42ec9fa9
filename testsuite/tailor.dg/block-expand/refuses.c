/* An asm that defines a label is never copied.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=block-expand -fno-thread-jumps -freorder-blocks-algorithm=simple" } */

#include "../check.h"

OPAQUE int
count (const unsigned char *p, int *tally)
{
  int n = 0;
  for (; *p; ++p)
    {
      if (*p & 1)
        tally[0] += *p;
      else
        n += stranger (tally[1]);
      __asm__ volatile ("tailor_test_label:");
    }
  return n;
}

int
main (void)
{
  int tally[] = { 0, 4 };
  CHECK (count ((const unsigned char *)"\1\2\3", tally) == 5);
  return 0;
}

/* { dg-final { scan-assembler-not {tailor_test_label:.*tailor_test_label:} } } */
