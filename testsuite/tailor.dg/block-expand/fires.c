/* The paper's example: a jump to a test that ends a loop is replaced by
   a copy of the test.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=block-expand" } */

#include "../check.h"

OPAQUE int
count (const unsigned char *p, int *tally)
{
  int sum = 0;
  for (; *p; ++p)
    {
      if (*p & 1)
        tally[0] += *p;
      else
        {
          tally[1] ^= *p;
          tally[2]++;
        }
      sum = sum * 4 + tally[3] + p[1];
    }
  return sum;
}

int
main (void)
{
  int tally[] = { 0, 0, 0, 1 };
  CHECK (count ((const unsigned char *)"\1\2\3", tally) == 65);
  CHECK (tally[0] == 4 && tally[1] == 2 && tally[2] == 1);
  return 0;
}

/* { dg-final { scan-remark {block-expand: replaces a jump} } } */
