/* A register variable keeps its register.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=webs" } */

#include "../check.h"

OPAQUE int
pinned (int x)
{
#ifdef __mips__
  register int value __asm__ ("$12") = x + 1;
  __asm__ ("addiu %0,$12,1" : "=r"(x) : "r"(value));
  return stranger (x);
#else
  return stranger (x + 2);
#endif
}

int
main (void)
{
  CHECK (pinned (1) == 4);
  return 0;
}
