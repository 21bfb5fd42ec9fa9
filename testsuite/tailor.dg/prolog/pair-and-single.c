/* A saved register that holds now a float and now a double is never copied
   as a float, which would spoil the double where registers have 64 bits.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fno-caller-saves -fplugin-arg-tailor-only=prolog" } */

#include "../check.h"

volatile int v;

void
mixed (float *q, volatile double *p, int n)
{
  float f = *q * *q;
  if (RARELY (v))
    stranger (1);
  *q = f;
  if (RARELY (v))
    {
      double d = *p * *p;
      stranger (2);
      while (n--)
        v = n;
      if (v)
        v = 2;
      stranger (3);
      *p = d;
    }
}

/* { dg-final { scan-assembler-not {mov\.s\t\$f[0-9]+,\$f20} } } */
