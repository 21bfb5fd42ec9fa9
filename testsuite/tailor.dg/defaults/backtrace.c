/* The unwind tables lead through every changed frame.  */
/* { dg-do run { target x86_64-*-* riscv64-*-* aarch64-*-* powerpc-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -fasynchronous-unwind-tables" } */

#include "shapes.h"
#include "trace.h"

OPAQUE static void
at_depth (void)
{
  struct trace t;
  CHECK (trace_to (&t, drive) == 3);
}

int
main (void)
{
  drive ();
  return 0;
}

/* { dg-final { scan-remark {optimized: tailor: prolog} } } */
