/* The scratch register of a restore that has gone is no copy of $gp.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fPIC -fplugin-arg-tailor-only=base-copies" } */

#include "../check.h"

int atoi (const char *);
static int count, *where = &count;
int flag;

OPAQUE void
move (int *p)
{
  where = p;
}

OPAQUE int
parse (const char *text, int twice)
{
  int n = atoi (text) + flag;
  if (n > 9)
    n = atoi (text + 1);
  if (twice)
    *where += stranger (n);
  *where += n;
  return *where + flag;
}

int
main (void)
{
  CHECK (parse ("12", 1) == 5 && parse ("3", 0) == 8);
  return 0;
}
