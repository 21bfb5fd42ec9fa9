/* Webs move, operands swap and saves are sorted, whatever -g says.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -funwind-tables -fplugin-arg-tailor-only=diffenc" } */

#include "work.h"

/* { dg-final { scan-remark {diffenc: recolours [1-9][0-9]* webs, swaps [1-9]} { target mips*-*-* } } } */
/* { dg-final { scan-remark {diffenc: moves an instruction} { target mips*-*-* } } } */
/* { dg-final { scan-remark-not {rejects} } } */
/* { dg-final { scan-remark {known only for MIPS} { target x86_64-*-* } } } */
