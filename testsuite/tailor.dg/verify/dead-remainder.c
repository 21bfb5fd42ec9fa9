/* The loop for the leftovers never runs.  If it did, its first store would be past
   the array, where a register is saved.  */
/* { dg-do compile } */
/* { dg-options "-O2 -funwind-tables -fno-pie -fplugin-arg-tailor-only=unroll" } */
/* { dg-options "-O2 -funwind-tables -fno-pie -fplugin-arg-tailor-only=unroll -mtune=24kc" { target mips*-*-* } } */

void use (unsigned char *);

int
ramp (int kept)
{
  unsigned char bytes[1 << 17];
  for (unsigned i = 0; i < sizeof bytes; i++)
    bytes[i] = i;
  use (bytes);
  return kept;
}

/* { dg-final { scan-remark {loop unrolled} { target mips*-*-* } } } */
