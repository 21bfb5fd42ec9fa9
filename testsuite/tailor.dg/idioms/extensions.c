/* An extension goes only if nothing can tell.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=extensions" } */

#include "../check.h"

static int counts[256];

OPAQUE int
count (const signed char *p)
{
  int n = 0;
  for (signed char c; (c = *p++) != '\n'; ++n)
    if (c != ' ')
      ++counts[(unsigned char)c];
  return n;
}

OPAQUE int
count_to_sign (const signed char *p)
{
  int n = 0;
  for (signed char c; (c = *p++) != -1; ++n)
    if (c != ' ')
      ++counts[(unsigned char)c];
  return n;
}

OPAQUE void
sum (short *out, const short *x, int n)
{
  short total = 0;
  while (n--)
    *out++ = total += *x++;
}

OPAQUE int
sum_and_sign (const short *x, int n)
{
  short total = 0;
  int negative = 0;
  while (n--)
    negative += (total += *x++) < 0;
  return negative;
}

int
main (void)
{
  CHECK (count ((const signed char *)"a\212 \240\n") == 4);
  CHECK (count_to_sign ((const signed char *)"\177\212\377") == 2);
  CHECK (counts[0212] == 2 && counts[0240] == 1 && counts[' '] == 0);
  static const short x[] = { 30000, 30000, 30000 };
  short out[3];
  sum (out, x, 3);
  CHECK (out[1] == -5536 && out[2] == 24464 && sum_and_sign (x, 3) == 1);
  return 0;
}

/* { dg-final { scan-function-not count {\t(andi|seb)\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not sum {\t(andi|seh)\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function count_to_sign {\t(andi|seb)\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function sum_and_sign {\tseh\t} { target mips-*-* mipsel-*-* } } } */
