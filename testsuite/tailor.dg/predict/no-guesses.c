/* Where GCC makes no guesses, a loop is still not taken for one trip.  */
/* { dg-do run } */
/* { dg-options "-Os -fno-guess-branch-probability -fplugin-arg-tailor-only=predict,sink-hoisted" } */

#include "../check.h"

__attribute__ ((noipa)) int next (int n) { return n * 7 + 1; }

__attribute__ ((noipa)) int
search (int n)
{
  int steps = 0;
  for (int i = 0; i < 100; ++i)
    steps += next (n + i) == 22;
  return steps;
}

int
main (void)
{
  CHECK (search (0) == 1);
  return 0;
}

/* { dg-final { scan-remark {guesses how often each block runs} } } */
/* { dg-final { scan-remark-not-in search {makes a constant nearer} } } */
