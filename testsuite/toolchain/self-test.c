/* Shows that the board tells each way in which a program can end.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>
#include <stdlib.h>

static volatile double number;
static int *volatile nowhere;

__attribute__ ((constructor)) static void
prepare (void)
{
  number = 3;
}

int
main (void)
{
#if defined ABORT
  abort ();
#elif defined TRAP
  return *nowhere;
#endif
  printf ("%g %lld\n", number / 2, -42LL);
  return 0;
}
