/* The sanitizers let good runs be, and still catch an overrun.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fsanitize=address,undefined -fno-sanitize=bounds,object-size -fno-sanitize-recover=all" } */

#include "shapes.h"

static int is_expected;

OPAQUE static void
at_depth (void)
{
}

const char *
__asan_default_options (void)
{
  return "detect_leaks=0";
}

void
__asan_on_error (void)
{
  __builtin__exit (!is_expected);
}

int
main (void)
{
  drive ();
  is_expected = 1;
  buffered (17);
  return 1;
}

/* { dg-final { scan-remark {optimized: tailor} } } */
