/* A constant is not folded into a conditional trap, which would become an
   insn that has to end its block.  */
/* { dg-options "-O2 -fplugin-arg-tailor-only=limited-combine -Wno-div-by-zero" } */

int flag, result;

void
f (int n)
{
  int divisor = n;
  if (flag)
    divisor = result = 0;
  if (divisor == 0)
    __builtin_trap ();
  result = n / divisor;
}
