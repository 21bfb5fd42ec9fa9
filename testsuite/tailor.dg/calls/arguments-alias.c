/* A pointer that arrives in one of the later registers may point anywhere,
   whatever the function puts in that register afterwards.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fno-pie -no-pie -fno-schedule-insns -fno-ipa-cp -fno-ipa-sra -fplugin-arg-tailor-only=calls" } */

#include "../check.h"

#define LOCAL __attribute__ ((noinline)) static

int one, other;

LOCAL int
sum (int a, int b, int c, int d, int *p)
{
  return a + 10 * b + c + d + *p;
}

LOCAL int
stores (int a, int b, int c, int d, int *p)
{
  int before = one;
  *p = a;
  return sum (before, one, c, d, &other);
}

int
main (void)
{
  int *volatile p = &one;
  CHECK (stores (3, 0, 0, 0, p) == 30);
  CHECK (sum (0, 0, 0, 0, p) == 3);
  return 0;
}

/* { dg-final { scan-remark {arguments to stores in} } } */
