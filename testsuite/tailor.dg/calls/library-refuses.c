/* No fast path for a function that is not a built-in, for bytes that the
   routine need not read, or where the rounding mode may change.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-builtin-strcmp -frounding-math -fplugin-arg-tailor-only=calls" } */

#include <string.h>

int
own_routine (const char *a, const char *b)
{
  return strcmp (a, b);
}

int
maybe_no_bytes (const char *a, const char *b, size_t n)
{
  return strncmp (a, b, n);
}

float
rounded (long long a)
{
  return a;
}

/* { dg-final { scan-remark-not {in line} } } */
