/* A chain of dependent operations is overlapped, under one test.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kf1_1 -fplugin-arg-tailor-only=pipeline" } */

void
scale (float *y, const float *x, float a, float b, int n)
{
  for (int i = 0; i < n; i++)
    y[i] = x[i] * a + b;
}

/* { dg-final { scan-remark {pipelined at II [345],.*MaxLive 0 int and \d fp, needing \d int and \d+ fp registers; overlap tests: 1} } } */
