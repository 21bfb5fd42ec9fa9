/* Once its base has another name, nothing but their addresses keeps a load after
   the store that it reads.  And a chain that goes round a loop of one block must
   stay in the block before the loop too.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kc" } */

#include "../check.h"

#define BOTH(name, ...)                                                       \
  OPAQUE unsigned name (unsigned *p, unsigned *q, int d, unsigned x,          \
                        unsigned y, unsigned s, unsigned t)                   \
  {                                                                           \
    __VA_ARGS__                                                               \
  }                                                                           \
  __attribute__ ((optimize ("O0"))) unsigned name##_twin (                    \
      unsigned *p, unsigned *q, int d, unsigned x, unsigned y, unsigned s,    \
      unsigned t)                                                             \
  {                                                                           \
    __VA_ARGS__                                                               \
  }

BOTH (reads_back, while (*q++) { p[0] = t; p += d; s += p[1]; s = y * s + x; } return s + p[0];)
BOTH (goes_round, if (d < 0) { s += *q; do { s = ((s >> 3) ^ x) * y; t += s >> 3; } while (*q++); } return s + t * 3;)

int
main (void)
{
  unsigned one[16] = { 0 }, two[16] = { 0 }, more[] = { 1, 6, 11, 16, 0 };
  CHECK (reads_back (one + 8, more, -1, 3, 5, 0, 9) == reads_back_twin (two + 8, more, -1, 3, 5, 0, 9));
  CHECK (goes_round (one, more, -1, 12345, 991, 5, 9) == goes_round_twin (two, more, -1, 12345, 991, 5, 9));
  return 0;
}
