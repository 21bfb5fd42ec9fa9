/* A short inner loop is unrolled completely, even with a branch in it, and a
   short move stays a loop.  A long move still becomes a call.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=unroll" } */

#include "../check.h"

OPAQUE int
filter (const int *input, int n, int *taps)
{
  int level = 0;
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < 6; ++k)
      if ((level += input[i] * taps[k]) > 50)
        taps[k] = level /= 8;
  return level;
}

OPAQUE void
shift_few (char *p, unsigned n)
{
  for (n &= 3; n > 0; --n)
    p[n] = p[n - 1];
}

OPAQUE void
shift_many (char *p, unsigned long n)
{
  for (; n > 0; --n)
    p[n] = p[n - 1];
}

int
main (void)
{
  int input[] = { 2, 5 }, taps[] = { 1, 2, 3, 4, 5, 6 };
  CHECK (filter (input, 2, taps) == 38 && taps[1] == 7 && taps[4] == 8);
  char text[] = "abcdefgh";
  shift_few (text, 7);
  shift_few (text, 4);
  shift_many (text + 2, 4);
  CHECK (!__builtin_strcmp (text, "aabbcefh"));
  return 0;
}

/* { dg-final { scan-remark {unrolls all 6 trips} } } */
/* { dg-final { scan-function-not shift_few {memmove} } } */
/* { dg-final { scan-function shift_many {memmove} } } */
