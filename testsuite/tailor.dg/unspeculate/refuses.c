/* A load stays above a store that may alias it, and out of a loop that
   may change it; a volatile one stays unconditional.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=unspeculate -fno-tree-sink" } */

#include "../check.h"

OPAQUE int
aliased (int *p, int *q, int wanted)
{
  int x = *p;
  *q = 0;
  return RARELY (wanted) ? stranger (x) : 0;
}

OPAQUE int
watched (volatile int *p, int wanted)
{
  int x = *p;
  return RARELY (wanted) ? stranger (x) : 0;
}

OPAQUE int
looped (int *p, const char *ops)
{
  int first = *p, sum = 0;
  for (; *ops; ++ops)
    switch (*ops)
      {
      case 'c':
        *p = stranger (*p);
        break;
      case 'u':
        sum += first;
      }
  return sum;
}

int
main (void)
{
  int x = 4;
  CHECK (aliased (&x, &x, 1) == 5);
  x = 4;
  CHECK (watched (&x, 1) == 5);
  CHECK (looped (&x, "ccuu") == 8 && x == 6);
  return 0;
}

/* { dg-final { scan-remark-not-in aliased {sink-branches: sinks a load} } } */
/* { dg-final { scan-remark-not-in watched {sink-branches: sinks a load} } } */
