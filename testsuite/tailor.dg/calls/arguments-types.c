/* A caller and its callee that differ over an argument's type agree as they do
   on the stack.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -w -fplugin-arg-tailor-only=calls" } */

#include "../check.h"

#define LOCAL __attribute__ ((noinline, noclone)) static

struct word
{
  int x;
};

LOCAL int
wrapped (int a, int b, int c, int d, struct word e)
{
  return a + e.x;
}

LOCAL int
bare (int a, int b, int c, int d, int e)
{
  return a - e;
}

static int old_style (int, int, int, int, int);

LOCAL int
old_style (a, b, c, d, e)
int a, b, c, d;
unsigned char e;
{
  return a + e;
}

int
main (void)
{
  volatile int n = 2;
  CHECK (((int (*) (int, int, int, int, int))wrapped) (n, 0, 0, 0, 70) == 72);
  CHECK (((int (*) (int, int, int, int, struct word))bare) (
             n, 0, 0, 0, (struct word){ 50 })
         == -48);
  CHECK (old_style (1, 0, 0, 0, n + 256) == 3);
  return 0;
}

/* { dg-final { scan-remark-not {arguments to (wrapped|bare|old_style) in} } } */
