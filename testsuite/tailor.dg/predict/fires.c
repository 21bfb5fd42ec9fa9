/* An error path is guessed to be rare, and a branch that the program is
   sure of is left alone.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=predict" } */

#include "../check.h"

OPAQUE int
guessed (int *p, int n)
{
  if (n == 7)
    stranger (*p);
  return *p + n;
}

OPAQUE int
told (int *p, int n)
{
  if (__builtin_expect (n == 7, 1))
    stranger (*p);
  return *p + n;
}

int
main (void)
{
  int x = 1;
  CHECK (guessed (&x, 7) == 8 && told (&x, 7) == 8 && calls_made == 2);
  return 0;
}

/* { dg-final { scan-remark-in guessed {predict: revises .* for 1 branch} } } */
/* { dg-final { scan-remark-not-in told {predict} } } */
