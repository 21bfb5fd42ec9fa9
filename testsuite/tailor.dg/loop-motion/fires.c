/* Each way of guarding a location is used.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=loop-motion" } */

#define NAME(name) name
#define ATTRIBUTES
#include "loops.h"

/* { dg-final { scan-remark {registers: 3, with stores deferred: 2; range tests: 2} } } */
/* { dg-final { scan-remark {registers: 1, with stores deferred: 1; range tests: 2} } } */
/* { dg-final { scan-remark {range tests: 0.*tested accesses: 1} } } */
/* { dg-final { scan-remark {spills around calls or accesses: 1} } } */
