/* On PowerPC, the set-up of the PIC register must not straddle a call.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule" } */

#include <stdlib.h>

__attribute__ ((noinline, noclone)) int
escape (int depth)
{
  __label__ out;
  __attribute__ ((noinline)) void descend (int left)
  {
    if (left == 0)
      goto out;
    descend (left - 1);
    abort ();
  }
  descend (depth);
out:
  return depth;
}

int
main (void)
{
  if (escape (10) != 10)
    abort ();
  exit (0);
}
