#include <stdio.h>

#include "image.h"

static int a[SIDE][SIDE], b[SIDE][SIDE];

int
main (void)
{
  draw (a);
  for (int weight = 0; weight < 32; weight++)
    {
      blur (b, a, weight);
      blur (a, b, weight);
    }
  printf ("%d\n", a[SIDE / 2][SIDE / 3]);
  return 0;
}
