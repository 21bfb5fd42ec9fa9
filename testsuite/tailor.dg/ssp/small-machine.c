/* On a wide machine with few registers, the interval is raised.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kf1_1 -fplugin-arg-tailor-only=ssp -fplugin-arg-tailor-ssp-issue-width=8 -fplugin-arg-tailor-ssp-fp-registers=4" } */

void
cube (float *restrict y, const float *restrict x, int n)
{
  for (int i = 0; i < n; i++) /* { dg-warning {and [1-4] fp \(raised from II [12],} } */
    y[i] = x[i] * x[i] * x[i];
}
