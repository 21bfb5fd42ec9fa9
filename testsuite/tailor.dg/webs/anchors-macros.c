/* An atomic operation assembles where addresses are left to macros.  */
/* { dg-do assemble { target mips*-*-* } } */
/* { dg-options "-O2 -mno-explicit-relocs" } */

int a[8], b, c, d;

int
add (int n)
{
  int x = 0;
  while (n--)
    if (n & 1)
      x = __sync_fetch_and_add (a, x);
    else
      x += b++ + c++ + d++;
  return x;
}

/* { dg-final { scan-assembler-not {ANCHOR} } } */
