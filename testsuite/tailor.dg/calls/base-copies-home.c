/* An argument's home is not taken for the slot of $gp.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fPIC -fplugin-arg-tailor-only=base-copies" } */

#include "../check.h"

int first = 3, second = 6;

OPAQUE int
scale (volatile int x)
{
  return x * first + second + x;
}

int
main (void)
{
  CHECK (scale (6) == 30);
  return 0;
}
