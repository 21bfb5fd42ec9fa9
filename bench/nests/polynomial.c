/* Horner's rule for each point, with any number of coefficients.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../kernels/kernel.h"

static float xs[202], ys[202], coefficients[24];

KERNEL
kernel (int points, int terms, const float *c, const float *x, float *y)
{
  for (int i = 0; i < points; i++)
    {
      float sum = 0;
      for (int k = 0; k < terms; k++)
        sum = sum * x[i] + c[k];
      y[i] = sum;
    }
}

int
main (void)
{
  FILL (float, xs, 0.003f);
  FILL (float, coefficients, 0.01f);
  REPEAT (40) { kernel (202, 24, coefficients, xs, ys); }
  return CHECKSUM (ys);
}
