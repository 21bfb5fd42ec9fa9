/* A short block copy has no loop.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=unroll" } */

#include "../check.h"

struct record
{
  int words[11];
};

OPAQUE void
copy (struct record *to, const struct record *from)
{
  *to = *from;
}

int
main (void)
{
  struct record a = { { 1, [10] = 2 } }, b[2] = { 0 };
  copy (b, &a);
  CHECK (b[0].words[0] == 1 && b[0].words[10] == 2 && b[1].words[0] == 0);
  return 0;
}

/* { dg-final { scan-function-not copy {bne} } } */
