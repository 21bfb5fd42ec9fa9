/* The step of a pointer in a saved register fills the slot of the call before
   it.  That of a global register variable, which the callee reads, does not.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-Os -fplugin-arg-tailor-only=delay-slots" } */

#include "../check.h"

register int steps __asm__ ("$23");
int values[41];

OPAQUE int
steps_so_far (void)
{
  return steps;
}

OPAQUE void
fill (int (*next) (void))
{
  for (int i = 0; i < 40; ++i)
    values[i] = next ();
}

OPAQUE int
step_after (int (*next) (void))
{
  int seen = next ();
  ++steps;
  return seen;
}

int
main (void)
{
  int callers = steps;
  steps = 7;
  fill (steps_so_far);
  CHECK (values[0] == 7 && values[39] == 7 && values[40] == 0);
  CHECK (step_after (steps_so_far) == 7 && steps == 8);
  steps = callers;
  return 0;
}

/* { dg-final { scan-remark {:21:.*fills a delay slot from after the call} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-not-in step_after {after the call} } } */
