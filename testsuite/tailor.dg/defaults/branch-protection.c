/* A frame whose return address is signed stays as GCC made it.  */
/* { dg-do run { target aarch64-*-* } } */
/* { dg-options "-O2 -mbranch-protection=standard" } */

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

/* { dg-final { scan-remark {the prologue stays: the frame is set up in an unusual way} } } */
/* { dg-final { scan-function paths {^\n[^\t]*\t\.cfi_startproc\n\thint\t(34|25) } } } */
