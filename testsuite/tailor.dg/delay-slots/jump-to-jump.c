/* The way into the inner loop is a copy and a jump.  Without branch-likely too,
   the outer loop's branch does both, and the jump goes.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mno-branch-likely -funwind-tables -fplugin-arg-tailor-only=delay-slots" } */

#include "../check.h"

OPAQUE void
add (int rows, int columns, const char *a, const char *b, char *restrict sum)
{
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      sum[y * columns + x] = a[y * columns + x] + b[y * columns + x];
}

int
main (void)
{
  char sum[5] = { 0 };
  add (2, 2, "\1\2\3\4\5", "\1\1\1\2\1", sum);
  CHECK (sum[0] == 2 && sum[2] == 4 && sum[3] == 6 && sum[4] == 0);
  return 0;
}

/* { dg-final { scan-remark {skips a jump to a jump} } } */
/* { dg-final { scan-function-not add {\tb\t.*\tb\t} } } */
