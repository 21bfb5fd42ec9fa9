/* Probes count wrong guesses, and no proof is given where a base moves or
   memory is used again.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=alias -fplugin-arg-tailor-alias-measure=1" } */

#include "probe.h"

__attribute__ ((noipa)) int
store_then_load (int *p, char *q)
{
  *q = 1;
  return *p;
}

struct pair
{
  int a, b;
};

__attribute__ ((noipa)) int
two_fields (struct pair *p, struct pair *q)
{
  p->a = 1;
  return q->b;
}

__attribute__ ((noipa)) void
slide (int *p, int n)
{
  for (; n > 0; n--, p++)
    if (p[0] & 1)
      p[1] += n;
    else
      p[2] ^= 1;
}

__attribute__ ((noipa)) int
recycle (int *old)
{
  int value = *old;
  free (old);
  volatile float *fresh = malloc (sizeof (int));
  *fresh = value;
  return *fresh;
}

__attribute__ ((optimize ("O0"))) int
main (void)
{
  static int words[40] = { 1, 2, 4, 7 };
  for (int i = 0; i < 10; i++)
    two_fields ((struct pair *)(words + 1), (struct pair *)(words + i));
  if (pairs[likely] != 10 || overlaps[likely] != 1)
    abort ();

  for (int i = 0; i < 12; i++)
    store_then_load (words + 1, (char *)words + i);
  /* The first guess was by types, and these are by another stage.  */
  unsigned wrong = 0;
  for (int kind = likely + 1; kind < kind_count; kind++)
    wrong += overlaps[kind];
  if (overlaps[likely] != 1 || wrong != sizeof (int))
    abort ();
  slide (words, 30);
  return recycle (calloc (1, sizeof (int)));
}
