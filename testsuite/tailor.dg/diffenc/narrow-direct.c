/* Held to 16 registers, the other passes keep to them too.  */
/* { dg-do run { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-enable=diffenc -fplugin-arg-tailor-diffenc-registers=16 -fplugin-arg-tailor-verify" } */

#include "crowded.h"

/* { dg-final { scan-function-not crowded {\$([89]|1[0-5]|2[0-4])\M} } } */
/* { dg-final { scan-function-not caller {\$([89]|1[0-5]|2[0-4])\M} } } */
/* { dg-final { scan-function stock_crowded {\$15\M} } } */
