/* A throw from each call gives the handler all its registers back.  */
/* { dg-do run { target x86_64-*-* riscv64-*-* aarch64-*-* powerpc-*-* } } */
/* { dg-options "-O2" } */

#include "shapes.h"

static int countdown;

OPAQUE static void
at_depth ()
{
  if (countdown-- == 0)
    throw 0;
}

OPAQUE static bool
throws (int n)
{
  int a = stranger (n), b = stranger (a), c = stranger (b), d = stranger (c);
  int e = stranger (d), f = stranger (e);
  countdown = n;
  try
    {
      drive ();
      return false;
    }
  catch (int)
    {
      CHECK (a == n + 1 && b == n + 2 && c == n + 3 && d == n + 4);
      CHECK (e == n + 5 && f == n + 6);
      return true;
    }
}

int
main ()
{
  int n = 0;
  while (throws (n))
    n++;
  CHECK (n == 11);
  return 0;
}

/* { dg-final { scan-remark {optimized: tailor: prolog} } } */
