/* A number of registers that is too small for an asm is raised.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=diffenc -fplugin-arg-tailor-diffenc-registers=16" } */

#define FOUR(n) "r"(p[n]), "r"(p[n + 1]), "r"(p[n + 2]), "r"(p[n + 3])

void
greedy (int *p)
{
  __asm__ volatile ("" : : FOUR (0), FOUR (4), FOUR (8), FOUR (12));
}

/* { dg-final { scan-remark {holds the allocator to 21 registers} } } */
