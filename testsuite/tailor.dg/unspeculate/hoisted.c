/* Values that GCC hoists out of a loop that hardly repeats go back to their uses.
   One stays out of a long loop or of one that makes no call, and one whose operand changes
   stays where it is.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=sink-hoisted" } */

#include "../check.h"

OPAQUE void
fill (int *cell, int value)
{
  *cell = value;
}

OPAQUE int
retry (const int *p)
{
  while (*p != 123456 && *p != 654321 && RARELY (*p != 777777))
    p += stranger (0);
  return *p;
}

OPAQUE int
resolve (const int *node)
{
  int first, second;
  if (!RARELY (node[0]))
    return node[1];
  fill (&first, node[1] ^ 0x12345);
  fill (&second, first ^ 0x54321);
  return second == 0x46064 ? stranger (first) : resolve (node + 2);
}

OPAQUE int
tight (const int *p, int n)
{
  int count = 0;
  for (int i = 0; i < n; i++)
    if (__builtin_expect_with_probability (p[i] > 0, 1, 0.2))
      count += p[i] == 0x12345;
  return count;
}

OPAQUE int
mask (int n)
{
  int sum = 0;
  for (int i = 0; i < 1000; ++i)
    sum += stranger (i + n) & 0x12345;
  return sum;
}

OPAQUE const int *
moved_on (const int *p)
{
  const int *second = p + 1;
  while (stranger (*p) > 1)
    p++;
  return RARELY (*p < 0) ? second : p;
}

int
main (void)
{
  int codes[] = { 1, 2, 777777 }, nodes[] = { 1, 5, 0, 9, 1, 0, 0x12345, -1 };
  CHECK (retry (codes) == 777777 && calls_made == 2);
  CHECK (resolve (nodes) == 9 && resolve (nodes + 4) == 0x12346);
  CHECK (tight (nodes, 8) == 1 && moved_on (nodes + 6) == nodes + 7);
  CHECK (mask (-1) == 408516);
  return 0;
}

/* { dg-final { scan-remark-in retry {sink-hoisted: makes a constant} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in resolve {sink-hoisted: makes a} { target mips*-*-* } } } */
/* { dg-final { scan-remark-not-in tight {sink-hoisted: makes a} } } */
/* { dg-final { scan-remark-not-in mask {sink-hoisted: makes a} } } */
