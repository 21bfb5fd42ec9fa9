/* The same for the PowerPC cores that have "isel", as QEMU's default has not.  */
/* { dg-do assemble { target powerpc*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=select -misel" } */

#include "targets.c"

/* { dg-final { scan-remark {select: replaces a branch} } } */
