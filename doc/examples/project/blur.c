#include "image.h"

void
blur (int to[restrict SIDE][SIDE], int from[restrict SIDE][SIDE], int weight)
{
  for (int y = 1; y < SIDE - 1; y++)
    for (int x = 0; x < SIDE; x++)
      to[y][x] = ((from[y - 1][x] + from[y + 1][x]) * weight
                  + from[y][x] * (256 - 2 * weight))
                 >> 8;
}
