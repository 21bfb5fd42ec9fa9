/* Nothing that can fault rises above the test that guards it.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule,delay-slots" } */

#include "../check.h"

#include <sys/mman.h>

OPAQUE int
guarded (int **pp, int divisor)
{
  int *p = *pp;
  if (p)
    return *p;
  return divisor ? 100 / divisor : 0;
}

/* The second word is there only if the first says so.  */
OPAQUE int
optional (const int *p)
{
  return p[0] ? p[1] : -1;
}

int
main (void)
{
  int *null = 0;
  char *pages = mmap (0, 1 << 17, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK (pages != MAP_FAILED && !mprotect (pages + 65536, 65536, PROT_NONE));
  CHECK (guarded (&null, 0) == 0 && guarded (&null, 5) == 20);
  CHECK (optional ((int *)(pages + 65536) - 1) == -1);
  return 0;
}
