/* Only asms name all of a register, which an int uses too.  A copy of it must
   be of the whole word.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog" } */

#include "../check.h"

long in = 0x1234567800000005, out;
volatile int sets, gets, other, sink;

OPAQUE void
carry (void)
{
  long x;
  if (RARELY (sets))
    {
      __asm__ volatile ("mov %1,%0" : "=r"(x) : "m"(in));
      stranger (0);
    }
  if (other)
    sink = 1;
  if (RARELY (gets))
    {
      stranger (0);
      __asm__ volatile ("mov %1,%0" : "=m"(out) : "r"(x));
      int y = other;
      stranger (0);
      sink = y;
    }
}

int
main (void)
{
  sets = gets = 1;
  carry ();
  CHECK (out == in);
  return 0;
}
