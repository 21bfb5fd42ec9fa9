/* A counter that ends as an address, in a register or by way of memory, must
   not seem to point into the object of another.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2" } */

#include <stdint.h>

#include "../check.h"

char copy[64], other[64];

#define SQUEEZE(N)                                                            \
  char *to = copy;                                                            \
  do                                                                          \
    if (__builtin_expect (*text != ' ', 1))                                   \
      *to++ = *text, N++;                                                     \
  while (__builtin_expect (*++text, 1))

OPAQUE int
in_register (const char *text, uintptr_t at)
{
  SQUEEZE (at);
  other[5] = 1;
  *(char *)at = 7;
  return other[5];
}

OPAQUE int
in_memory (const char *text, uintptr_t *restrict at)
{
  SQUEEZE ((*at));
  other[5] = 1;
  *(char *)*at = 7;
  return other[5];
}

int
main (void)
{
  uintptr_t at = (uintptr_t)other;
  CHECK (in_register ("ab c de", at) == 7);
  CHECK (in_memory ("ab c de", &at) == 7);
  return 0;
}
