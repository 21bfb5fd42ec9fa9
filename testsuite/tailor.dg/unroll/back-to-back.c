/* The second loop's length is a value of the first, which a rewritten first loop
   does not keep.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=unroll,pipeline" } */

#include "../check.h"

OPAQUE int
twice (int *size, signed char *p, int *last, int k, int sum, signed char **ends)
{
  signed char *end;
  do
    *ends++ = end = p + (*size++ * k >> 1);
  while (size != last);
  do
    sum += *p++ * k;
  while (p != end);
  return sum;
}

int
main (void)
{
  static signed char ones[128], *ends[24];
  int sizes[24];
  for (int i = 0; i < 128; i++)
    ones[i] = 1, sizes[i % 24] = 20 + i % 24;
  for (int n = 1; n <= 24; n++)
    CHECK (twice (sizes, ones, sizes + n, 4, 0, ends) == (19 + n) * 8);
  return 0;
}
