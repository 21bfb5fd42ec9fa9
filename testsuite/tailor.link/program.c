/* Prints what the library makes of a callback.  */

#include <stdio.h>

int run (int (*) (int), int);
int (*address_of_local (void)) (int);

int factor = 10;

static int
scale (int x)
{
  return x * factor;
}

int
main (void)
{
  printf ("%d %d %d\n", run (scale, -1), run (scale, 1), address_of_local () (1));
  return 0;
}
