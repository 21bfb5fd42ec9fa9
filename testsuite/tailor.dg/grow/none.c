/* With no growth allowed, no function leaves MIPS16.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fplugin-arg-tailor-grow=0" } */

#include "mips16.c"

/* { dg-final { scan-assembler-not {nomips16} } } */
