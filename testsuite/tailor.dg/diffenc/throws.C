/* A path that only throws leaves the caller's registers to the unwinder, even
   those that the function saves on its other path.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-enable=diffenc" } */

#include "../check.h"

[[noreturn]] OPAQUE void
give_up (int code)
{
  throw code;
}

OPAQUE int
callee (const int *p)
{
  if (p[0] < 0)
    give_up ((p[1] - p[2]) * (p[3] - p[4]) - (p[5] ^ p[1]) * (p[2] | p[4]));
  int a = stranger (p[1]), b = stranger (p[2]), c = stranger (p[3]);
  int d = stranger (p[4]), e = stranger (p[5]);
  return stranger (a) * b + c * d - e + a;
}

int
main ()
{
  static const int data[] = { -1, 9, 2, 7, 4, 5 };
  int a = stranger (1), b = stranger (2), c = stranger (3), d = stranger (4);
  try
    {
      callee (data);
    }
  catch (int code)
    {
      CHECK (code == 21 - 72);
      CHECK (a == stranger (1) && b == stranger (2));
      CHECK (c == stranger (3) && d == stranger (4));
      return 0;
    }
  return 1;
}
