/* Pipelined loops compute what the originals do.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=pipeline" } */

#include "loops.h"

/* { dg-final { scan-remark {loop pipelined.*overlap tests} } } */
/* { dg-final { scan-remark {optimized: tailor: pipeline: loop pipelined} } } */
