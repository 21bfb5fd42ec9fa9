/* A loop with more values than 16 registers hold, and one with few.  */

#include "work.h"

#define EACH(f) \
  f (a, b) f (b, c) f (c, d) f (d, e) f (e, g) f (g, h) f (h, i) f (i, j) \
  f (j, k) f (k, l) f (l, m) f (m, o) f (o, q) f (q, r) f (r, a)
#define DECLARE(x, y) unsigned x = *p++;
#define STEP(x, y) x += (y >> 3) ^ x;
#define SUM(x, y) +x

TWICE (unsigned, crowded, (const unsigned *p, int n), {
  EACH (DECLARE)
  for (int trip = 0; trip < 50 * n; ++trip)
    {
      EACH (STEP)
    }
  return 0 EACH (SUM);
})

/* Its values must outlive calls of functions with other numbers.  */
TWICE (unsigned, caller, (const unsigned *p, int n), {
  EACH (DECLARE)
  for (int trip = 0; trip < n; ++trip)
    {
      a += crowded (p - 15, trip & 1) + mix (p - 15, trip) + stranger (b);
      EACH (STEP)
    }
  return 0 EACH (SUM);
})

__attribute__ ((constructor)) static void
check_crowded (void)
{
  unsigned data[15];
  for (int i = 0; i < 15; ++i)
    data[i] = 40503u * (i + 7);
  for (int n = 0; n < 5; ++n)
    CHECK (crowded (data, n) == stock_crowded (data, n)
           && caller (data, n) == stock_caller (data, n));
}
