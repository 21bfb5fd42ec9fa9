/* A path that needs no saves meets several that need many at the epilogue.  Those
   share their restores, and the short one has none.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=prolog -fno-crossjumping" } */

#include "../check.h"

OPAQUE void
settle (int *cell)
{
  if (__builtin_expect_with_probability (cell[0] == 0, 1, 0.1))
    return;
  int a = stranger (cell[1]), b = stranger (a), c = stranger (b);
  int d = stranger (c), e = stranger (d);
  if (a == cell[0])
    return;
  cell[2] = a + b + c + d + stranger (e);
  if (b == cell[0])
    return;
  cell[3] = a * b - c * d + stranger (e) * e;
  if (c == cell[0])
    return;
  cell[4] = (a ^ b ^ c ^ d) + stranger (e) - e;
}

int
main (void)
{
  static const int sums[] = { 0, 0, 16, 36, 41 };
  for (int key = 0; key < 5; key++)
    {
      int cell[5] = { key };
      settle (cell);
      CHECK (cell[2] + cell[3] + cell[4] == sums[key]);
    }
  return 0;
}

/* { dg-final { scan-remark-in settle {same saves meet first} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in settle {only on the paths that need them} { target mips*-*-* } } } */
/* { dg-final { scan-function-not settle {(l[wd]\t\$17,\d+\(\$sp.*){2}} { target mips*-*-* } } } */
