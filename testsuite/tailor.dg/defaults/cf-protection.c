/* Each function still starts with the mark that an indirect call needs.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fcf-protection=full" } */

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

/* { dg-final { scan-remark {place-saves: sets up the frame} } } */
/* { dg-final { scan-function paths {^\n[^\t]*\t\.cfi_startproc\n\tendbr64\n} } } */
/* { dg-final { scan-function twice {^\n[^\t]*\t\.cfi_startproc\n\tendbr64\n} } } */
