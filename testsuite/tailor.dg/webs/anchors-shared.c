/* A library's exported variables may be replaced by the program's copies.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mshared" } */

int a = 1, b = 2, c = 3, d = 4;

int
sum (void)
{
  return a + b + c + d;
}

/* { dg-final { scan-assembler-not {ANCHOR} } } */
