/* Work from a successor rises into the stalls of a chain of loads, by each
   core's own latencies.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule -fno-schedule-insns" } */

#include "../check.h"

struct node
{
  struct node *next;
  int key, value;
};

OPAQUE int
find (const struct node *n, int key, const int *table)
{
  for (; n; n = n->next)
    if (n->next->key != key)
      key += table[(key << 1) ^ 1];
    else
      return n->value + (key << 3);
  return -1;
}

OPAQUE int
pick (int *const *p, int a, int b)
{
  return RARELY (!**p) ? -1 : ((a << 3) ^ b) + (a | b);
}

int
main (void)
{
  int table[8] = { 0, 1, 0, 1 };
  struct node c = { 0, 1, 30 }, b = { &c, 7, 20 }, a = { &b, 0, 10 };
  CHECK (find (&a, 0, table) == 28 && find (0, 0, table) == -1);
  int *one = &table[1], *zero = &table[0];
  CHECK (pick (&one, 1, 2) == 13 && pick (&zero, 1, 2) == -1);
  return 0;
}

/* { dg-final { scan-remark {late-schedule: lifts an instruction} } } */
