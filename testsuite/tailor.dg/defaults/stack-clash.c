/* Probes of the stack keep their place at the entry.  */
/* { dg-do run { target x86_64-*-* aarch64-*-* } } */
/* { dg-options "-O2 -fstack-clash-protection" } */

#include "shapes.h"

OPAQUE static void
at_depth (void)
{
}

int
main (void)
{
  drive ();
  return 0;
}

/* { dg-final { scan-remark {the prologue stays: the function's entry is instrumented} } } */
