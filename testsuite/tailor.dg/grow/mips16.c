/* Under a limit on growth, a busy function leaves MIPS16 unless it must stay.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fplugin-arg-tailor-grow=40" } */

#include "../check.h"

#define SUM(name, attributes, extra) \
  __attribute__ ((noipa, attributes)) int name (int *p, int n) \
  { int s = 0; extra; while (n--) s += p[n] / 3; return s; }

SUM (busy, used, )
SUM (chosen, mips16, )
SUM (with_asm, used, asm volatile ("nop"))
SUM (rare, cold, )

__attribute__ ((noipa)) int idle (int x) { return x + 1; }

int
main (void)
{
  int a[] = { 3, 6, 9 };
  CHECK (busy (a, 3) + chosen (a, 2) + with_asm (a, 1) + rare (a, 3) == idle (15));
  return 0;
}

/* { dg-final { scan-assembler {nomips16\s+\.set\s+nomicromips\s+\.ent\tbusy} } } */
/* { dg-final { scan-assembler-not {nomips16\s+\.set\s+nomicromips\s+\.ent\t(chosen|with_asm|rare|idle)} } } */
/* { dg-final { scan-remark-in with_asm {stays compressed.*asm} } } */
