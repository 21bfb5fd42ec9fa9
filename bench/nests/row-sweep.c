/* A sweep along each row of a fixed array, as in a tridiagonal solver.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../kernels/kernel.h"

static double x[24][32], y[24][32], z[24][32];

KERNEL
kernel (void)
{
  for (int i = 0; i < 24; i++)
    for (int j = 1; j < 32; j++)
      x[i][j] = z[i][j] * (y[i][j] - x[i][j - 1]);
}

int
main (void)
{
  FILL (double, y, 0.01);
  FILL (double, z, 0.003);
  REPEAT (250) { kernel (); }
  return CHECKSUM (x);
}
