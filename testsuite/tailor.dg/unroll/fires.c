/* Steps become offsets.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kc -fplugin-arg-tailor-only=unroll" } */

int
sum (const int *a, int n)
{
  int total = 0;
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}

/* { dg-final { scan-remark {loop unrolled [248] times} } } */
/* { dg-final { scan-function sum {lw\t\$\d+,-?4\(} } } */
