/* A loop around a large switch is taken to run long; one around a small switch
   is not.  -dA prints each edge's probability.  */
/* { dg-do run } */
/* { dg-options "-O2 -dA -fno-delayed-branch -fplugin-arg-tailor-only=predict" } */

#include "../check.h"

#define SIMPLE(n) case n: sum += *code++ << n; break;
#define CALLING(n) case n: sum = stranger (sum + n); break;

#define INTERPRETER(name, arms) \
  OPAQUE int name (const int *code) \
  { \
    int sum = 0; \
    for (int op; (op = *code++) != 0 && sum <= 1000;) \
      switch (op) { SIMPLE (1) SIMPLE (2) CALLING (3) CALLING (4) arms } \
    return sum; \
  }

INTERPRETER (small, )
INTERPRETER (large, SIMPLE (5) SIMPLE (6) SIMPLE (7) SIMPLE (8) SIMPLE (9)
             SIMPLE (10) SIMPLE (11) SIMPLE (12) SIMPLE (13) SIMPLE (14)
             SIMPLE (15) SIMPLE (16) SIMPLE (17) SIMPLE (18))

int
main (void)
{
  const int code[] = { 1, 3, 3, 2, 5, 0 };
  CHECK (small (code) == 30 && large (code) == 30);
  return 0;
}

/* { dg-final { scan-function large {SUCC:[^\n]*\[[12]\.0%} { target mips*-*-* } } } */
/* { dg-final { scan-function-not small {SUCC:[^\n]*\[[12]\.0%} { target mips*-*-* } } } */
