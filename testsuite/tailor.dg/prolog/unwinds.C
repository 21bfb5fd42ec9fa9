/* A throw through tailored frames gives back every callee-saved register.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog,unspeculate,block-expand,calls,schedule,delay-slots" } */

#include "../check.h"

OPAQUE int
maybe_throw (int x)
{
  if (x == 13)
    throw x;
  return x;
}

OPAQUE int
middle (int a, int b, double scale)
{
  if (a < 0)
    return b;
  int x = maybe_throw (a);
  if (b < 0)
    return x + 1;
  int y = maybe_throw (b), z = maybe_throw (x + y);
  return int (x * y * scale) + z + a + b;
}

OPAQUE int
outer (int a, int b, int c, int d, double e)
{
  int p = stranger (a), q = stranger (b), r = stranger (c), s = stranger (d);
  double t = stranger (0) * e;
  try
    {
      p += middle (a, b, 2.0);
    }
  catch (int)
    {
      p += 1000;
    }
  return p + 2 * q + 3 * r + 4 * s + int (t);
}

int
main ()
{
  CHECK (outer (13, 0, 1, 2, 8.0) == 1042);
  CHECK (outer (1, 13, 1, 2, 8.0) == 1056);
  CHECK (outer (6, 7, 1, 2, 8.0) == 1049);
  CHECK (outer (1, 2, 1, 2, 8.0) == 44);
  return 0;
}
