/* A local function shares the section of the one function that reaches it.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fno-early-inlining -fno-inline-small-functions -fno-inline-functions -fno-inline-functions-called-once -ffunction-sections -Wl,--gc-sections -fplugin-arg-tailor-only=calls" } */

#include "../check.h"

static int inner (int x) { return x * 3; }
static int helper (int x) { return inner (x) + inner (x + 1); }
static int common (int x) { return x ^ 5; }
__attribute__ ((noinline)) static int pinned (int x) { return x - 2; }

int
owner (int x)
{
  return helper (x) + helper (common (x)) + pinned (x);
}

int
main (int argc, char **argv)
{
  CHECK (owner (argc) == 35 && common (argc + 1) == 7);
  return 0;
}

/* { dg-final { scan-function owner {\tbal\thelper} } } */
/* { dg-final { scan-assembler-not {\.text\.(inner|helper)} } } */
/* { dg-final { scan-assembler {\.text\.common} } } */
/* { dg-final { scan-assembler {\.text\.pinned} } } */
