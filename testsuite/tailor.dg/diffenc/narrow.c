/* Only a function that gains takes more than the direct registers, and the
   trials leave no trace in the remarks or the code.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -funwind-tables -fplugin-arg-tailor-only=diffenc -fplugin-arg-tailor-diffenc-registers=auto -fplugin-arg-tailor-diffenc-sweeps=12" } */

#include "crowded.h"

/* { dg-final { scan-remark {diffenc: holds the allocator to (18|20|24|29) registers} } } */
/* { dg-final { scan-remark-not {trial|rejects} } } */
/* { dg-final { scan-function crowded {\$(8|20)\M} } } */
/* { dg-final { scan-function-not mix {\$([89]|1[0-5]|2[0-4])\M} } } */
