/* Unrolled loops compute what the originals do, and -g changes no code.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fno-tree-vectorize -fplugin-arg-tailor-only=unroll" } */

#include "../pipeline/loops.h"

/* { dg-final { scan-remark {optimized: tailor: [a-z-]+: unroll-loops: loop unrolled} } } */
