/* Code with many webs, tied operands, pairs and calls.  Each function is
   compiled twice, once without tailor, and the results are compared.  */

#include "../check.h"

#define TWICE(type, name, parameters, ...) \
  OPAQUE type name parameters __VA_ARGS__ \
  OPAQUE __attribute__ ((no_tailor)) type stock_##name parameters __VA_ARGS__

TWICE (unsigned, mix, (const unsigned *p, int n), {
  unsigned a = 1, b = 2, c = 3, d = 4;
  for (int i = 0; i < n; ++i)
    {
      a += p[i] ^ d;
      b = (b << 3) + (a & c);
      c = c > b ? c - a : p[n - 1 - i];
      d = (d & ~0xff0) | (b & 0xff) << 4;
    }
  return a + b * c + d;
})

TWICE (unsigned long long, wide, (const unsigned *p, int n), {
  unsigned long long sum = 7;
  int kept = p[0] % 97, other = p[1] % 89;
  for (int i = 0; i < n; ++i)
    {
      sum = (sum << (p[i] & 31)) + (unsigned long long) p[i] * kept + sum / 3;
      if (p[i] & 4)
        other += stranger (kept) / (i + 1);
    }
  return sum + other;
})

int
main (void)
{
  unsigned data[24];
  for (int i = 0; i < 24; ++i)
    data[i] = 2654435761u * (i + 1) >> 3;
  for (int n = 0; n <= 24; ++n)
    CHECK (mix (data, n) == stock_mix (data, n)
           && wide (data, n) == stock_wide (data, n));
  return 0;
}
