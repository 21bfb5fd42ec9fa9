/* Loops are unrolled with their branches, with a count and without one.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fno-tree-vectorize -fplugin-arg-tailor-only=unroll" } */
/* { dg-options "-O2 -g -fcompare-debug -fno-tree-vectorize -fplugin-arg-tailor-only=unroll -mtune=24kc" { target mips*-*-* } } */

#include "../pipeline/branches.h"

/* { dg-final { scan-remark {loop unrolled.*inner branches: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark {loop unrolled.*early exits: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark {loop unrolled . times, each with its test} { target mips*-*-* } } } */
