/* An interrupt handler keeps its entry sequence on every path.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog -mips32r2 -msoft-float -mno-abicalls -fno-pic" } */

#include "../check.h"

volatile int pending;

__attribute__ ((interrupt)) void
handler (void)
{
  if (RARELY (pending))
    pending = stranger (pending);
}

/* { dg-final { scan-remark {not run: the function is an interrupt handler} } } */
