/* The protector lets good runs be, and still catches an overrun.  */
/* { dg-do run { target x86_64-*-* riscv64-*-* aarch64-*-* powerpc-*-* } } */
/* { dg-options "-O2 -fstack-protector-strong" } */

#include "shapes.h"

static int is_expected;

OPAQUE static void
at_depth (void)
{
}

void
__stack_chk_fail (void)
{
  __builtin_exit (!is_expected);
}

int
main (void)
{
  drive ();
  is_expected = 1;
  buffered (32);
  return 1;
}

/* { dg-final { scan-remark {optimized: tailor: prolog} } } */
