/* With other passes, narrow fields and weights.  No web takes a register
   that is reserved or fixed.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -ffixed-13 -fplugin-arg-tailor-only=diffenc,prolog,calls,delay-slots -fplugin-arg-tailor-diffenc-bits=3 -fplugin-arg-tailor-diffenc-reserved=0,24,29 -fplugin-arg-tailor-diffenc-frequency=1 -fplugin-arg-tailor-diffenc-schemes=remap,select" } */

#include "work.h"

/* { dg-final { scan-remark {diffenc: recolours [1-9]} } } */
/* { dg-final { scan-remark-not {diffenc: (moves|.*swaps [1-9])} } } */
/* { dg-final { scan-assembler-not {\$13\M} } } */
/* { dg-final { scan-function-not mix {\$24\M} { target mips-*-* mipsel-*-* } } } */
