/* Loops with inner branches and early exits, each checked against a twin that is
   not optimised.  The input ends where the page does.  */

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../check.h"

#define SELDOM(test) __builtin_expect_with_probability ((test), 1, 0.005)
#define LOOP(name, ...)                                                       \
  OPAQUE unsigned name (unsigned *restrict out, const unsigned *restrict in,  \
                        int n, unsigned k)                                    \
  {                                                                           \
    __VA_ARGS__                                                               \
  }                                                                           \
  __attribute__ ((optimize ("O0"))) unsigned name##_twin (                    \
      unsigned *out, const unsigned *in, int n, unsigned k)                   \
  {                                                                           \
    __VA_ARGS__                                                               \
  }

LOOP (stores_some, for (int i = 0; i < n; i++) { unsigned t = in[i] * in[i] * k; if (t & 8) out[i] = t; } return 0;)
LOOP (finds_best, unsigned best = 0, at = 0; for (int i = 0; i < n; i++) { unsigned t = in[i] * k * k; if (t > best) best = t, at = i, out[i] = k; } return best + at;)
LOOP (stops_early, unsigned sum = 0; int i; for (i = 0; i < n + 99; i++) { if (SELDOM (!in[i])) break; sum += out[i] = in[i] * k * in[i]; } return sum + i;)
LOOP (has_no_count, unsigned sum = 0; const unsigned *p = in; while (!SELDOM (!*p)) sum += *p * *p, p++; return sum;)
LOOP (trails, unsigned a = 1, b = k; for (int i = 0; i < n; i++) { unsigned old = a; if (in[i] * k & 4) a = in[i], out[i] = old; if (SELDOM (old == 36)) return b; b = old * 3; } return a ^ b;)

#define SAME(name)                                                            \
  memset (got, 0, sizeof got), memset (wanted, 0, sizeof wanted);             \
  CHECK (name (got, in, n, k) == name##_twin (wanted, in, n, k));             \
  CHECK (!memcmp (got, wanted, sizeof got))

int
main (void)
{
  long size = sysconf (_SC_PAGESIZE);
  char *page = mmap (0, 2 * size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (page + size, size, PROT_NONE);
  unsigned got[40], wanted[40];
  for (int n = 0; n < 40; n++)
    for (unsigned k = 1; k < 6; k++)
      {
        unsigned *in = (unsigned *)(page + size) - n - 1;
        for (int i = 0; i <= n; i++)
          in[i] = i < n ? i * 7 % 41 + k : 0;
        SAME (stores_some);
        SAME (finds_best);
        SAME (stops_early);
        SAME (has_no_count);
        SAME (trails);
      }
  return 0;
}
