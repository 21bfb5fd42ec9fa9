#include "image.h"

void
draw (int image[SIDE][SIDE])
{
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      image[y][x] = x * x * y & 255;
}
