/* Loops that must stay as they are.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=pipeline" } */

int next (int);

void
calls (int *a, int n)
{
  for (int i = 0; i < n; i++)
    a[i] = next (i);
}

void
device (volatile int *a, const int *b, int n)
{
  for (int i = 0; i < n; i++)
    *a = b[i] * n;
}

int
until_zero (const int *a)
{
  int sum = 0;
  while (*a)
    sum += *a * *a, a++;
  return sum;
}

float
recurrence (float x, float a, int n)
{
  for (int i = 0; i < n; i++)
    x = x / a;
  return x;
}

/* { dg-final { scan-remark {not pipelined: it holds a call} } } */
/* { dg-final { scan-remark {not pipelined: .*volatile} } } */
/* { dg-final { scan-remark {not pipelined: its trip count is not known} } } */
/* { dg-final { scan-remark-not {loop pipelined} } } */
