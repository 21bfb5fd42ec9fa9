/* No target but MIPS has been measured at -Os, so there the code is
   GCC's own.  */
/* { dg-do compile { target x86_64-*-* riscv64-*-* aarch64-*-* powerpc-*-* } } */
/* { dg-options "-Os" } */

#include "shapes.h"

OPAQUE static void
at_depth (void)
{
}

/* { dg-final { same-as-stock } } */
