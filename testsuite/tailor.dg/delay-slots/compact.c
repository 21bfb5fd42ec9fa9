/* On Release 6, GCC moves a slot's insn before its branch if that follows a
   compact branch.  So the insn must not change what the branch tests.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -march=mips32r6 -mfp64 -mnan=2008" } */

#define SCALE(name, type, factor) \
  __attribute__ ((noinline, noclone)) long long name (type x) { return x * factor; }

SCALE (one, int, 16LL)
SCALE (two, unsigned, 32LL)
SCALE (three, unsigned, 64LL)
SCALE (four, int, 128LL)

int
main (void)
{
  if (one (-1 << 28) != -1LL << 32 || two (7 << 27) != 7LL << 32
      || three (7 << 26) != 7LL << 32 || four (-1 << 25) != -1LL << 32)
    __builtin_abort ();
  return 0;
}

/* { dg-final { scan-function-not main {\tlw\t(\$1[67]),\d+\(\$sp\)\n\tb[a-z]+c\t[^\n]*\1,} } } */
