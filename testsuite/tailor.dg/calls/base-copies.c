/* MIPS16 code restores $gp from a copy, and tells a local callee nothing.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fPIC -fplugin-arg-tailor-only=base-copies" } */

#include "../check.h"

int total, calls;
const char *volatile text = "12";
int atoi (const char *);

__attribute__ ((noinline)) static int
count (int x)
{
  return x + ++calls;
}

__attribute__ ((noinline, nomips16)) static int
wide (int x)
{
  return x + calls;
}

int
add (int n)
{
  total += atoi (text);
  total += atoi (text);
  total += atoi (text);
  int sum = count (total);
  return sum + wide (n);
}

int
main (int argc, char **argv)
{
  CHECK (add (argc) == 39);
  return 0;
}

/* { dg-final { scan-function add {\tmove\t\$28,\$1[67]} } } */
/* { dg-final { scan-remark {does not pass count its own address} } } */
/* { dg-final { scan-remark-not {does not pass (wide|atoi)} } } */
