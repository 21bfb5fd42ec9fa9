/* A sum that is also a factor of the next step keeps its register.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=accumulator" } */

#include "../check.h"

__attribute__ ((noipa)) long long
sums (int *a, long long *other)
{
  long long s = (long long)a[0] * a[1];
  s += (long long)(int)s * a[2];
  long long t = (long long)a[3] * a[4];
  *other = t + (long long)a[5] * a[6];
  return s;
}

int
main (void)
{
  int a[] = { 3, 5, 7, 11, 13, 17, 19 };
  long long other;
  CHECK (sums (a, &other) == 120 && other == 466);
  return 0;
}
