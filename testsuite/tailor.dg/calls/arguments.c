/* A local function's later arguments go in registers, among others that stay on
   the stack: through recursion, a tail call from a large frame, and a caller
   that is not optimised.  A function that strangers may call keeps the ABI.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -fno-ipa-cp -fno-ipa-sra -fplugin-arg-tailor-only=calls" } */

#include "../check.h"

#define LOCAL __attribute__ ((noinline)) static
#define SIX int a, int b, int c, int d, int e, int f

struct pair
{
  int x, y;
};

LOCAL int
six (SIX)
{
  return a + b + c + d + 10 * e + 100 * f;
}

LOCAL int
mixed (int a, double b, signed char c, struct pair p, int *q, int last)
{
  int *own = &last;
  __asm__ ("" : "+r"(own));
  return a + (int)b + c + p.x - p.y + *q + *own;
}

LOCAL int
rotates (SIX)
{
  return a ? 2 * rotates (a - 1, c, d, e, f, b) + stranger (f) : e;
}

LOCAL int
large (SIX)
{
  volatile char room[70000];
  room[a] = f;
  return six (room[a], b, c, d, f, e);
}

LOCAL int
pointed_to (SIX)
{
  return e - f;
}

__attribute__ ((noinline)) int
exported (SIX)
{
  return e * f;
}

LOCAL int
for_plain (SIX)
{
  return six (a, b, c, d, e, f);
}

__attribute__ ((optimize (0))) int
plain (int n)
{
  return for_plain (0, 0, 0, 0, n, n + 1);
}

int (*volatile pointer) (SIX) = pointed_to;

int
main (void)
{
  for (volatile int n = 1; n < 9; ++n)
    {
      int seven = 7;
      CHECK (six (1, 2, 3, 4, n, 6) == 610 + 10 * n);
      CHECK (mixed (n, 2.5, -3, (struct pair){ 9, 5 }, &seven, 20) == n + 30);
      CHECK (rotates (2, n, 3, 4, 5, 6) == 6 * n + 9);
      CHECK (large (1, 0, 0, 0, n, 2) == 22 + 100 * n);
      CHECK (pointer (0, 0, 0, 0, n, 1) == pointed_to (0, 0, 0, 0, n, 1));
      CHECK (exported (0, 0, 0, 0, n, 3) == 3 * n && plain (n) == 110 * n + 100);
    }
  return 0;
}

/* { dg-final { scan-function-not six {\(\$sp\)} } } */
/* { dg-final { scan-remark {arguments to mixed in} } } */
/* { dg-final { scan-remark {arguments to rotates in} } } */
/* { dg-final { scan-remark {arguments to large in} } } */
/* { dg-final { scan-remark-not {arguments to (pointed_to|exported) in} } } */
