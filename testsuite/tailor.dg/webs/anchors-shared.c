/* A library's exported variables may be replaced by the program's copies, and
   even code for PIE can be linked into a library.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fPIE" } */

int a = 1, b = 2, c = 3, d = 4;

int
sum (void)
{
  return a + b + c + d;
}

/* { dg-final { scan-assembler-not {ANCHOR} } } */
