/* A copy whose source changes first stays, no asm is copied with its
   label, and a value survives setjmp's second return.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=limited-combine -fno-thread-jumps -freorder-blocks-algorithm=simple" } */

#include "../check.h"

#include <setjmp.h>

OPAQUE int
swap_sum (int a, int b, int n)
{
  while (n--)
    {
      int old = a;
      a = b;
      b += old;
    }
  return a;
}

OPAQUE int
labelled (int x)
{
  int flag = 0;
  if (x)
    flag = stranger (x);
  __asm__ volatile ("tailor_test_label:");
  return flag ? stranger (flag) + 1 : 3;
}

static jmp_buf again;

OPAQUE void
jump_back (void)
{
  longjmp (again, 1);
}

OPAQUE int
twice (void)
{
  volatile int state = 7;
  if (setjmp (again))
    return state;
  state = 8;
  state = 7;
  jump_back ();
  return 0;
}

int
main (void)
{
  CHECK (swap_sum (0, 1, 10) == 55);
  CHECK (labelled (0) == 3 && labelled (1) == 4);
  CHECK (twice () == 7);
  return 0;
}

/* { dg-final { scan-function-not labelled {tailor_test_label:.*tailor_test_label:} } } */
