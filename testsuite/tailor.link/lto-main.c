/* Calls to and from lto-callees.c, with a global needed after each.  */

#include <stdio.h>

int square (int), parse (const char *), twice_total (void);

int total;
const char *volatile text = "30";

__attribute__ ((noinline)) int
total_so_far (void)
{
  return total;
}

int
main (int argc, char **argv)
{
  total += parse (text);
  total += square (argc + 2);
  total += square (argc + 2);
  total += twice_total ();
  printf ("%d\n", total);
  return 0;
}
