/* Functions whose frames the passes change, for the tests of unwinders and of
   hardening.  A test defines at_depth, which runs two calls below "drive".  */

#include "../check.h"

static void at_depth (void);

OPAQUE static long
deep (long x)
{
  at_depth ();
  return x + 1;
}

/* Each path kills its own registers.  */
OPAQUE long
paths (long a, long b, long c)
{
  if (a == 0)
    return b;
  if (a > 0)
    return deep (a) + 1;
  long x = deep (b);
  if (!RARELY (c < 0))
    return x + 1;
  long y = deep (c), z = deep (y), w = deep (z);
  return deep (x) + x * y + b + z * w;
}

/* The frame opens and closes around each rare call.  */
OPAQUE long
twice (long *p)
{
  if (RARELY (p[0] == 0))
    p[0] = deep (p[1]) + p[1];
  p[2] += p[0];
  if (RARELY (p[2] > 10))
    p[2] = deep (p[2]) - p[0];
  return p[2];
}

/* Only one path needs the buffer.  */
OPAQUE long
buffered (long n)
{
  if (!RARELY (n > 0))
    return n - 1;
  volatile char buffer[16];
  for (long i = 0; i < n; i++)
    buffer[i] = 2;
  return deep (buffer[0]) + n;
}

/* A leaf with variables in any red zone, and saves on one path.  */
OPAQUE long
leaf (volatile long *p, long n)
{
  if (n == 0)
    return 0;
  volatile long kept[3] = { n, n + 1, n + 2 };
  if (RARELY (n > 1))
    {
      long a = p[0], b = p[1], c = p[2], d = p[0], e = p[1], f = p[2];
      long g = p[0], h = p[1], i = p[2], j = p[0], k = p[1];
      p[3] = 0;
      p[3] = a * k + b * j + c * i + d * h + e * g + f;
    }
  return kept[0] + kept[1] + kept[2];
}

OPAQUE void
drive (void)
{
  long cells[4] = { 0, 1, 9 };
  CHECK (paths (0, 5, 0) == 5 && paths (1, 0, 0) == 3);
  CHECK (paths (-1, 2, 1) == 4 && paths (-1, 2, -3) == 0);
  CHECK (twice (cells) == 10 && twice (cells) == 11);
  CHECK (buffered (0) == -1 && buffered (16) == 19);
  CHECK (leaf (cells, 0) == 0 && leaf (cells, 1) == 6 && leaf (cells, 2) == 9);
  CHECK (cells[3] == 144);
}
