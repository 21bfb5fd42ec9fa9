/* A sum counts as arithmetic, even where one insn both loads and adds.  */
/* { dg-options "-O2 -fplugin-arg-tailor-only=unroll" } */

#include "fires.c"

/* { dg-final { scan-remark-not {likely to be short} } } */
