/* Padding before labels would spoil the stride of a table of branches.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -falign-labels=16 -fplugin-arg-tailor-only=delay-slots" } */

int
run (const unsigned char *code, int sum)
{
  for (;;)
    switch (*code++)
      {
      case 0:
        return sum;
      case 1:
        sum += 3;
        break;
      case 2:
        sum ^= 9;
        break;
      case 3:
        sum *= 5;
        break;
      case 4:
        sum >>= 1;
      }
}

/* { dg-final { scan-remark-not {table of} } } */
/* { dg-final { scan-function run {\.(gp)?d?word} } } */
