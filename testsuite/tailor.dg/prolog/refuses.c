/* Frames that must stay whole, and frame data that must outlive a stretch
   that does not mention it.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog" } */

#include "../check.h"

#include <stdarg.h>

OPAQUE int
dynamic (int n)
{
  if (n < 1)
    return 0;
  volatile char *bytes = __builtin_alloca (n);
  bytes[n - 1] = 5;
  return stranger (bytes[n - 1]);
}

OPAQUE int
huge (int n)
{
  if (n < 1)
    return 0;
  volatile int words[20000];
  words[n] = n;
  return stranger (n) + words[n];
}

OPAQUE int
sum (int count, ...)
{
  va_list rest;
  int total = 0;
  va_start (rest, count);
  while (count--)
    total += RARELY (total > 2) ? stranger (va_arg (rest, int)) : va_arg (rest, int);
  va_end (rest);
  return total;
}

int *kept;

OPAQUE void
keep (int *p)
{
  *(kept = p) = 6;
}

OPAQUE int
escaped (int rare, int twice)
{
  int local, result = 0;
  if (RARELY (rare))
    keep (&local);
  for (int i = 0; i < twice; ++i)
    result += *kept;
  return RARELY (twice > 1) ? stranger (result) + *kept : result;
}

int
main (void)
{
  CHECK (dynamic (0) == 0 && dynamic (9) == 6);
  CHECK (huge (0) == 0 && huge (19999) == 39999);
  CHECK (sum (5, 1, 2, 3, 4, 5) == 18);
  CHECK (escaped (0, 0) == 0 && escaped (1, 2) == 19);
  return 0;
}

/* { dg-final { scan-remark {the prologue stays: the function has a frame pointer} } } */
