/* A structure that arrives in registers is stored only if it is read back.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=argument-stores" } */

#include "../check.h"

struct point { int v[2]; };

OPAQUE int
dot (struct point a, struct point b)
{
  return a.v[0] * b.v[0] + a.v[1] * b.v[1];
}

OPAQUE int
pick (struct point a, int i)
{
  return a.v[i];
}

OPAQUE int second (const int *p) { return p[1]; }

OPAQUE int
escapes (struct point a)
{
  return second (a.v) + 1;
}

int
main (void)
{
  struct point a = { { 2, 3 } }, b = { { 5, 7 } };
  CHECK (dot (a, b) == 31 && pick (b, 1) == 7 && escapes (a) == 4);
  return 0;
}

/* { dg-final { scan-function-not dot {\tsw\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-not-in pick {never read back} } } */
/* { dg-final { scan-remark-not-in escapes {never read back} } } */
