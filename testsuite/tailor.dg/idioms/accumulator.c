/* Sums of products stay in HI and LO.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=accumulator" } */

#include "../check.h"

typedef long long wide;

OPAQUE void
filter (int *out, const int *x, const int *w, int n)
{
  for (int i = 0; i < 4; ++i)
    {
      wide sum = 0;
      for (int j = 0; j < n; ++j)
        sum += (wide)w[j] * x[i + j];
      out[i] = sum >> n;
    }
}

OPAQUE wide
two_sums (const int *x, wide p, wide q)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i)
    p += (wide)x[i] * x[i + 1], q -= (wide)x[i] * x[i];
  return p ^ q;
}

OPAQUE wide
with_call (const int *x, int n)
{
  wide sum = 0;
  for (int i = 0; i < n; ++i)
    sum += (wide)x[i] * stranger (x[i]);
  return sum;
}

int
main (void)
{
  static const int x[] = { 1 << 30, -3, 1 << 29, 5, -7, 11, 13 }, w[] = { 4, 1 << 20 };
  int out[4];
  filter (out, x, w, 2);
  CHECK (out[0] == (1 << 30) - (3 << 18) && out[3] == 5 - (7 << 18));
  CHECK (two_sums (x, 1, 2)
         == ((1 - 3 * (1LL << 30) + 2 * (1LL << 29) - 35)
             ^ (2 - (1LL << 60) - 9 - (1LL << 58) - 25)));
  CHECK (with_call (x, 2) == (1LL << 60) + (1 << 30) + 6);
  return 0;
}

/* { dg-final { scan-remark-in filter {throughout a loop} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-in two_sums {two steps} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-in two_sums {separate words} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-not-in with_call {throughout a loop} } } */
