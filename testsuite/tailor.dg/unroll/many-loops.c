/* Only so many loops of one function are rewritten.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kc -fplugin-arg-tailor-only=unroll" } */

int *next (int);

#define ONE p = next (x); for (int i = 0, n = *p; i < n; i++) x += p[i] * x;
#define EIGHT ONE ONE ONE ONE ONE ONE ONE ONE

int
f (int *p, int x)
{
  EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT
  ONE
  return x;
}

/* { dg-final { scan-remark {loop unrolled} } } */
/* { dg-final { scan-remark {64 loops of the function gain more} } } */
