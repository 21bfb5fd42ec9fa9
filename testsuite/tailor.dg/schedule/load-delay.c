/* On MIPS I, gas adds no nop after "lwc1", so GCC must not leave that to it.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -march=mips1 -mfp32" } */

float
late_base (int n, float x)
{
  return n > 0 ? x : 1.5f / x;
}

float
with_asm (int n, float *p, float x)
{
  if (n)
    __asm__ volatile ("");
  return *p / x;
}

/* { dg-final { scan-assembler-not {lwc1[^\n]*\n\s*#nop} } } */
/* { dg-final { scan-function late_base {lwc1} } } */
