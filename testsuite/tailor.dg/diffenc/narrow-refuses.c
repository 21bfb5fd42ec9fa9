/* A register that the source names is kept and saved, and a function that
   calls setjmp, clears its registers or needs pairs for an asm is not held.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=diffenc -fplugin-arg-tailor-diffenc-registers=16" } */

#include <setjmp.h>

int
named (int *p)
{
  register int value __asm__ ("$22") = p[0];
  __asm__ volatile ("# holds %0" : "+r"(value) : : "$23");
  return value;
}

int
returns_twice (jmp_buf where, int *p)
{
  return setjmp (where) ? p[0] - p[1] : p[2];
}

void
pairs (unsigned long long *q)
{
  __asm__ volatile ("" : : "r"(q[0]), "r"(q[1]), "r"(q[2]) : "$2", "$4", "$6", "$16", "$18");
}

__attribute__ ((zero_call_used_regs ("all-gpr"))) int
clears (int (*g) (int), int x)
{
  return g (x) + 1;
}

/* { dg-final { scan-remark-in pairs {an operand of two words} } } */
/* { dg-final { scan-function clears {move\t\$15,\$0} } } */
/* { dg-final { scan-function named {sw\t\$22,.*holds \$22.*lw\t\$22,} } } */
/* { dg-final { scan-function named {sw\t\$23,.*holds \$22.*lw\t\$23,} } } */
/* { dg-final { scan-remark-in returns_twice {diffenc: not run} } } */
/* { dg-final { scan-remark-not-in returns_twice {holds the allocator} } } */
