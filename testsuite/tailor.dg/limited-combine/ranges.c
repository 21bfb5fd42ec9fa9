/* Range tests of narrow values lose their masks, unless the range wraps or the
   difference is wanted outside it.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=limited-combine" } */

#include "../check.h"

OPAQUE int
is_digit (const unsigned char *p)
{
  return *p >= '0' && *p <= '9';
}

OPAQUE int
is_lower (const signed char *p)
{
  return *p >= 'a' && *p <= 'z';
}

OPAQUE int
is_small (const signed char *p)
{
  return *p >= -3 && *p <= 5;
}

OPAQUE int
difference (const unsigned char *p)
{
  unsigned char d = *p - 48;
  return d <= 9 ? stranger (1) : d;
}

OPAQUE int
dispatch (const signed char *p)
{
  switch (*p)
    {
    case -2:
      return stranger (10);
    case -1:
      return stranger (20) + 1;
    case 0:
      return stranger (30) + 2;
    case 1:
      return stranger (40) + 3;
    case 3:
      return stranger (50) + 4;
    default:
      return 0;
    }
}

int
main (void)
{
  for (volatile int i = 0; i < 256; ++i)
    {
      unsigned char u = i;
      signed char s = i;
      volatile int v = s;
      CHECK (is_digit (&u) == (i >= 48 && i <= 57));
      CHECK (is_lower (&s) == (v >= 97 && v <= 122));
      CHECK (is_small (&s) == (v >= -3 && v <= 5));
      CHECK (difference (&u)
             == (is_digit (&u) ? stranger (1) : (i - 48) & 255));
      CHECK (dispatch (&s)
             == (v == 3              ? stranger (50) + 4
                 : v >= -2 && v <= 1 ? stranger (30 + 10 * v) + v + 2
                                     : 0));
    }
  return 0;
}

/* { dg-final { scan-remark {tests a range without} { target mips*-*-* } } } */
/* { dg-final { scan-function-not is_digit {andi} { target mips*-*-* } } } */
/* { dg-final { scan-function-not is_lower {andi} { target mips*-*-* } } } */
/* { dg-final { scan-function-not dispatch {andi} { target mips*-*-* } } } */
/* { dg-final { scan-function is_small {andi} { target mips*-*-* } } } */
/* { dg-final { scan-function difference {andi} { target mips*-*-* } } } */
