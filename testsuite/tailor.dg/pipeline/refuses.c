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
dispatch (const int *a, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    switch (a[i])
      {
      case 0: sum *= n; break;
      case 1: sum += n; break;
      case 2: sum ^= i; break;
      case 3: sum -= a[0]; break;
      case 4: sum <<= 3; break;
      case 5: sum |= 9; break;
      }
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
/* { dg-final { scan-remark {not pipelined: it (holds a switch|has too many branches)} { target mips*-*-* } } } */
/* { dg-final { scan-remark-not {loop pipelined} } } */
