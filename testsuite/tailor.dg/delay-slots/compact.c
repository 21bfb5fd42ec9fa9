/* On Release 6, GCC moves a slot's insn before its branch if that follows a
   compact branch.  So the insn must not change what the branch tests.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -march=mips32r6 -mfp64 -mnan=2008" } */

__attribute__ ((noinline, noclone)) long long one (int x) { return x * 16LL; }
__attribute__ ((noinline, noclone)) long long two (int x) { return x * 32LL; }

int
main (void)
{
  if (one (-1 << 28) != -1LL << 32)
    __builtin_abort ();
  if (two (-1 << 27) != -1LL << 32)
    __builtin_abort ();
  return 0;
}

/* { dg-final { scan-function-not main {\tlw\t(\$1[67]),\d+\(\$sp\)\n\tb[a-z]+c\t[^\n]*\1,} } } */
