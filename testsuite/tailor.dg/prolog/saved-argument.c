/* An argument arrives in a register that the callee must preserve.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fcall-saved-7 -fno-ipa-ra -fplugin-arg-tailor-only=prolog" } */

#include "../check.h"

OPAQUE int
weigh (int a, int b, int c, int d)
{
  if (RARELY (a == 2))
    stranger (c);
  return b * 3 + d * 7;
}

int
main (void)
{
  CHECK (weigh (1, 2, 3, 4) == 34 && weigh (2, 3, 4, 5) == 44);
  return 0;
}
