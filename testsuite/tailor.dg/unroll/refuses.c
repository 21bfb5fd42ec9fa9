/* Size, a pragma and a short trip count each forbid unrolling.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=unroll,pipeline" } */

int few[6];

__attribute__ ((optimize ("Os"))) void
small (int *a, int n)
{
  for (int i = 0; i < n; i++)
    a[i] *= n;
}

void
forbidden (int *a, int n)
{
#pragma GCC unroll 1
  for (int i = 0; i < n; i++)
    a[i] *= n;
}

void
brief (int n)
{
  for (int i = 0; i < n; i++)
    few[i] *= n;
}

/* { dg-final { scan-remark {not unrolled: it is likely to be short} } } */
/* { dg-final { scan-remark-not {loop (unrolled|pipelined)} } } */
