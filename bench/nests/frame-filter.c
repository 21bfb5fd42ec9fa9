/* A recursive filter in place, for each channel of interleaved frames.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../kernels/kernel.h"

static int samples[400 * 8];

KERNEL
kernel (int channels, int frames, int gain, int *x)
{
  for (int c = 0; c < channels; c++)
    {
      int level = 0;
      for (int t = 0; t < frames; t++)
        {
          level += (x[t * channels + c] - level) * gain >> 8;
          x[t * channels + c] = level;
        }
    }
}

int
main (void)
{
  FILL (int, samples, 100);
  REPEAT (60) { kernel (8, 400, 200, samples); }
  return CHECKSUM (samples);
}
