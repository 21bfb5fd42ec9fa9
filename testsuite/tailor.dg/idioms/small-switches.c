/* A small switch gets comparisons, and a large one keeps its table.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=small-switches,predict" } */

#include "../check.h"

#define CASE(N) case N: x = stranger (x * N) + N; break;

OPAQUE int
small (signed char c, int x)
{
  switch (c) { CASE (-2) CASE (-1) CASE (1) CASE (2) CASE (3) CASE (4) }
  return x;
}

OPAQUE int
large (int c, int x)
{
  switch (c) { CASE (1) CASE (2) CASE (3) CASE (4) CASE (5) CASE (6) CASE (7) CASE (8) CASE (9) }
  return x;
}

int
main (void)
{
  for (int c = -128; c < 128; ++c)
    CHECK (small (c, 9) == (c && c >= -2 && c <= 4 ? 10 * c + 1 : 9));
  return 0;
}

/* { dg-final { scan-function-not small {\.gpword} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function large {\.gpword} { target mips-*-* mipsel-*-* } } } */
