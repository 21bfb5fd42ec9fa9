/* The paper's example, a copy that is used past a join; and a constant
   that decides a branch past one.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=limited-combine -fno-thread-jumps -fno-tree-dominator-opts -fno-tree-pre -fno-tree-vrp -fno-gcse -fno-if-conversion" } */

#include "../check.h"

OPAQUE int
copy (int *p, int *other, int which)
{
  int *q;
  if (RARELY (which))
    q = other + stranger (0);
  else
    q = p;
  return q[1] + q[2];
}

OPAQUE int
flag (int x, int *out)
{
  int found = 0;
  if (x > 5)
    found = stranger (x) & 1;
  else
    *out = 3;
  if (found)
    return stranger (9) + 1;
  return -1;
}

int
main (void)
{
  int a[] = { 1, 2, 3, 4 }, b[] = { 10, 20, 30, 40 }, out = 0;
  CHECK (copy (a, b, 0) == 5 && copy (a, b, 1) == 70);
  CHECK (flag (1, &out) == -1 && out == 3);
  CHECK (flag (6, &out) == 11 && flag (7, &out) == -1);
  return 0;
}

/* { dg-final { scan-remark {folds a constant.*branches removed: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark {optimized: tailor: [a-z-]+: fold-definitions: folds a copy} { except x86_64-*-* 15 } } } */
