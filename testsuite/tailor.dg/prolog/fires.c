/* The paper's example, where each path kills its own registers; an early
   exit through an argument that later lives across calls; and a fast path
   that touches a global.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog -funwind-tables" } */

#include "../check.h"

OPAQUE int
paths (int a, int b, int c)
{
  if (a > 0)
    return stranger (a) + 1;
  int x = stranger (b);
  if (c > 0)
    return x + 1;
  int y = stranger (c);
  return stranger (x) + x * y + b;
}

OPAQUE int
early (int *p, int n)
{
  int first = *p + n;
  if (!RARELY (first < 0))
    return first;
  return stranger (n) + stranger (*p) + first + n;
}

int used, room = 2;

OPAQUE int
take (int n)
{
  if (RARELY (used == room))
    room += stranger (n);
  return used++ + n;
}

OPAQUE double
scale (double x, int rare)
{
  return RARELY (rare) ? stranger (rare) * x + x : x;
}

int
main (void)
{
  int x = 3;
  CHECK (paths (1, 0, 0) == 3 && paths (0, 2, 1) == 4 && paths (0, 2, -3) == 0);
  CHECK (early (&x, 1) == 4 && early (&x, -5) == -7);
  CHECK (take (1) == 1 && take (1) == 2 && take (1) == 3 && room == 4);
  CHECK (scale (1.5, 0) == 1.5 && scale (1.5, 1) == 4.5);
  return 0;
}

/* { dg-final { scan-remark {:10:.*place-saves: sets up the frame} { target mips*-*-* x86_64-*-* riscv*-*-* } { except x86_64-*-* 15 } } } */
/* { dg-final { scan-function early {^[^\n]*\n((?![^\n]*sp,-)[^\n]*\n)*?\tjr} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function take {^[^\n]*\n((?![^\n]*sp,-)[^\n]*\n)*?\tjr} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark {optimized: tailor: [a-z-]+: split-saved: uses .* on the paths that make no call} { except x86_64-*-* 15 } } } */
