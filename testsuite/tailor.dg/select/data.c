/* Branches on data go: a count with a flag, a clamp, a borrow and a magnitude.  The
   constants that the moves need are made before the loop.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=select" } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=select -mtune=24kc" { target mips*-*-* } } */

#include "../check.h"

OPAQUE int
tally (const int *p, int n)
{
  int count = 0, last = 0;
  for (int i = 0; i < n; ++i)
    if (p[i] & 1)
      count++, last = 77;
  return count * 100 + last;
}

OPAQUE int
clamp (const int *p, int n, int limit)
{
  int sum = 0;
  for (int i = 0; i < n; ++i)
    {
      sum += p[i];
      if (sum > limit)
        sum = limit, limit++;
    }
  return sum;
}

OPAQUE unsigned
subtract (unsigned *out, const unsigned *a, const unsigned *b, int n)
{
  unsigned borrow = 0;
  for (int i = 0; i < n; ++i)
    {
      unsigned x = a[i], y = b[i];
      out[i] = x - y - borrow;
      if (x < y)
        borrow = 1;
      else if (x > y)
        borrow = 0;
    }
  return borrow;
}

OPAQUE int
distance (int a, int b)
{
  return __builtin_abs (a - b);
}

int
main (void)
{
  int data[] = { 1, 2, 7, 4 };
  unsigned a[] = { 0, 5, 9 }, b[] = { 1, 5, 2 }, out[3];
  CHECK (tally (data, 4) == 277 && tally (data + 1, 1) == 0);
  CHECK (clamp (data, 4, 5) == 6);
  CHECK (subtract (out, a, b, 2) == 1 && subtract (out, a, b, 3) == 0 && out[2] == 6);
  CHECK (distance (3, 8) == 5 && distance (8, 3) == 5);
  return 0;
}

/* { dg-final { scan-function-not tally {\$L\d+:.*li\t[^\n]*77.*bne} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in tally {replaces a branch} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in clamp {replaces a branch} { target mips*-*-* } } } */
/* { dg-final { scan-function-not subtract {\tb(eq|ne)[^\n]*\n.*\tb(eq|ne)} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in distance {replaces a branch} { target mips*-*-* } } } */
