/* Iterations overlap across inner branches, and no load passes an exit.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fno-tree-vectorize -fplugin-arg-tailor-only=pipeline" } */

#include "branches.h"

/* { dg-final { scan-remark {loop pipelined.*inner branches: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark {loop pipelined.*early exits: 1} { target mips*-*-* } } } */
