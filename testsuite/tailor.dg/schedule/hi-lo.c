/* Before MIPS IV, other work goes between a read of LO and the next product.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -march=vr4300 -mfp32 -fplugin-arg-tailor-only=schedule,delay-slots" } */

int
dot (short *a, short *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* { dg-final { scan-function-not dot {\tnop\n\tmult} } } */
