/* An ABI that has not been measured has no default passes, so the code is
   GCC's own.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2 -m32" } */

#include "shapes.h"

OPAQUE static void
at_depth (void)
{
}

/* { dg-final { same-as-stock } } */
