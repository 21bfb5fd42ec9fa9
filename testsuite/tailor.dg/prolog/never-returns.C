/* On a path that ends in a throw, a register that is not saved there still
   holds the caller's value, and is not free for GCC's renaming.  */
/* { dg-do run } */
/* { dg-options "-O2 -frename-registers" } */

#include "../check.h"

volatile int v, w;

OPAQUE __attribute__ ((noreturn)) void
fail ()
{
  throw 1;
}

OPAQUE void
work_then_fail (int x)
{
  if (RARELY (x))
    {
      int a = stranger (x), b = stranger (a);
      v = a + b + stranger (b);
    }
  int a = v, b = v, c = v, d = v, e = v, f = v, g = v, h = v, i = v, j = v,
      k = v;
  w = a, w = b, w = c, w = d, w = e, w = f, w = g, w = h, w = i, w = j, w = k;
  while (v < 100)
    {
      v = v + 1;
      w = w * 3 + v, w = w * 5 + v, w = w * 7 + v, w = w * 9 + v;
      w = w * 11 + v, w = w * 13 + v, w = w * 17 + v;
    }
  fail ();
}

int
main ()
{
  int a = stranger (1), b = stranger (2), c = stranger (3), d = stranger (4);
  try
    {
      work_then_fail (0);
    }
  catch (int)
    {
    }
  CHECK (stranger (a) == 3 && stranger (b) == 4 && stranger (c) == 5
         && stranger (d) == 6);
}
