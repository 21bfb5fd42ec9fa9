/* What newlib needs of a board.  A test may use any of these names itself.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stddef.h>
#include <stdlib.h>

#define WEAK __attribute__ ((weak))

extern char heap_start[], heap_end[];
extern void (*first_constructor[]) (void), (*constructors_end[]) (void);
extern int main (int, char **);
extern int host_write (int, const void *, size_t);

void
start_program (void)
{
  static char *arguments[] = { "test", NULL };
  for (void (**each) (void) = constructors_end; each != first_constructor;)
    (*--each) ();
  exit (main (1, arguments));
}

WEAK int
write (int file, const void *data, size_t size)
{
  return file == 1 || file == 2 ? host_write (file, data, size) : -1;
}

WEAK void *
sbrk (ptrdiff_t more)
{
  static char *end = heap_start;
  if (more > heap_end - end)
    return (void *)-1;
  end += more;
  return end - more;
}

static int
fail (void)
{
  return -1;
}

#define LACKS(NAME) WEAK int NAME (void) __attribute__ ((alias ("fail")))

LACKS (close);
LACKS (fstat);
LACKS (getpid);
LACKS (isatty);
LACKS (kill);
LACKS (lseek);
LACKS (read);
