/* A multiplicative hash of each row.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../kernels/kernel.h"

static unsigned char text[101 * 60];
static unsigned hashes[101];

KERNEL
kernel (int rows, int width, const unsigned char *p, unsigned *out)
{
  for (int r = 0; r < rows; r++)
    {
      unsigned hash = 2166136261u;
      for (int i = 0; i < width; i++)
        hash = (hash ^ p[r * width + i]) * 16777619;
      out[r] = hash;
    }
}

int
main (void)
{
  FILL (unsigned char, text, 1);
  REPEAT (40) { kernel (101, 60, text, hashes); }
  return CHECKSUM (hashes);
}
