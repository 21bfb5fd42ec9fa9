/* A store from a hard register, straight after a call, is not lost.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=loop-motion" } */

char *last;

__attribute__ ((noipa)) void
clear (void)
{
  last = 0;
}

__attribute__ ((noipa)) int
mark (char *out, const char *in, int n)
{
  char local[8];
  for (int i = 0; i < n; i++)
    {
      out[i] = !last;
      out[i + 1] = !last;
      out[i + 2] = !last;
      if (__builtin_expect (in[i], 0))
        {
          clear ();
          last = local;
        }
    }
  return last == local;
}

int
main (void)
{
  char out[8];
  return !mark (out, "\0\1\0", 4) || out[3];
}
