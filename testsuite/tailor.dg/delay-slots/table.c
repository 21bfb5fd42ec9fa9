/* A hot switch jumps into a table of branches, and reaches every case: those
   that share code, return at once, or start with a call.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -g -gno-statement-frontiers -fcompare-debug -funwind-tables -fplugin-arg-tailor-only=delay-slots" } */

#include "../check.h"

#define MACHINE(NAME)                                                         \
  int NAME (const unsigned char *code, int *memory)                           \
  {                                                                           \
    for (int sum = 0;;)                                                       \
      switch (*code++)                                                        \
        {                                                                     \
        case 0:                                                               \
          return sum;                                                         \
        case 1:                                                               \
          sum += memory[0];                                                   \
        case 2:                                                               \
        case 7:                                                               \
          sum ^= memory[1];                                                   \
          break;                                                              \
        case 3:                                                               \
          sum = stranger (sum);                                               \
          break;                                                              \
        case 4:                                                               \
          memory[1] = sum;                                                    \
          break;                                                              \
        case 6:                                                               \
          sum *= 5;                                                           \
          break;                                                              \
        case 8:                                                               \
          --sum;                                                              \
        }                                                                     \
  }

OPAQUE
MACHINE (hot)
OPAQUE __attribute__ ((cold)) MACHINE (cold)

    int main (void)
{
  for (int i = 0; i < 1000; ++i)
    {
      unsigned char code[] = { 1, i % 10, i / 10 % 10, i / 100, 0 };
      int a[] = { 3, 17 }, b[] = { 3, 17 };
      CHECK (hot (code, a) == cold (code, b) && a[1] == b[1]);
    }
  return 0;
}

/* { dg-final { scan-remark {jumps into a table of 9 branches} } } */
/* { dg-final { scan-function-not hot {\.(gp)?d?word} } } */
/* { dg-final { scan-function-not cold {(\tb\t[^\n]*\n[^\n]*\n\n[^\n]*:\n){9}} } } */
