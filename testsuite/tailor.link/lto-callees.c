/* Functions that lto-main.c calls, and that only -flto lets it see.  */

#include <stdlib.h>

static int squares[4] = { 0, 1, 4, 9 };

__attribute__ ((noinline)) int
square (int x)
{
  return squares[x & 3]++;
}

/* This returns with the C library's global pointer.  */
__attribute__ ((noinline)) int
parse (const char *text)
{
  return strtol (text, 0, squares[2] + 6);
}

int total_so_far (void);

__attribute__ ((noinline)) int
twice_total (void)
{
  return 2 * total_so_far () + squares[0];
}
