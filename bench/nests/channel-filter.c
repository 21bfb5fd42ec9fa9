/* A recursive filter for each channel, which has a row of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../kernels/kernel.h"

static float xs[8 * 250], ys[8 * 250];

KERNEL
kernel (int channels, int length, float a, const float *x, float *y)
{
  for (int c = 0; c < channels; c++)
    {
      float state = 0;
      for (int t = 0; t < length; t++)
        y[c * length + t] = state = a * state + x[c * length + t];
    }
}

int
main (void)
{
  FILL (float, xs, 0.001f);
  REPEAT (100) { kernel (8, 250, 0.9f, xs, ys); }
  return CHECKSUM (ys);
}
