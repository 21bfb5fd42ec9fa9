/* MIPS16 code is GCC's own, which keeps a value in a scratch register across
   this call.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fPIE" } */

__attribute__ ((noinline)) int
next (int x)
{
  return x + 1;
}

int
sum (int a, int b, int c, int d)
{
  return next (a) * d + c * b;
}

/* { dg-final { scan-function sum {\tsave\t32,(\$16,)?\$31\n} } } */
