/* Loops that must be left alone.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=loop-motion" } */

void
device (volatile int *total, char *out, int n)
{
  for (int i = 0; i < n; i++)
    out[i] = ++*total;
}

void
publishes (int *total, char *out, int *ready, int n)
{
  for (int i = 0; i < n; i++)
    {
      out[i] = ++*total;
      __atomic_store_n (ready, i, __ATOMIC_RELEASE);
    }
}

void
may_be_null (int *total, char *out, int n)
{
  for (int i = 0; i < n; i++)
    if (out[i])
      out[i] = ++*total;
}

__attribute__ ((optimize ("Os"))) void
small (int *total, char *out, int n)
{
  for (int i = 0; i < n; i++)
    out[i] = ++*total;
}

/* { dg-final { scan-remark {volatile or atomic} } } */
/* { dg-final { scan-remark {an early load might fault} } } */
/* { dg-final { scan-remark-not {kept in registers} } } */
