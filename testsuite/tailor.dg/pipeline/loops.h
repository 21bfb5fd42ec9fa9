/* Loops of many shapes, each compiled with and without tailor and run on the
   same memory: for every small trip count, and every small overlap.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOTH(NAME, TYPE, ...)                                                 \
  __attribute__ ((noipa)) long NAME (void *to, void *from, int n, int k)      \
  { TYPE *a = to, *b = from; __VA_ARGS__; return 0; }                         \
  __attribute__ ((noipa, no_tailor)) long NAME##_stock (void *to, void *from, \
                                                        int n, int k)         \
  { TYPE *a = to, *b = from; __VA_ARGS__; return 0; }
#define EACH for (int i = 0; i < n; i++)

/* clang-format off */
#define LOOPS(X) \
X (scale, float, EACH a[i] = b[i] * 0.5f + 1.5f) \
X (smooth, double, EACH a[i] = (b[i] + b[i + 2]) * 0.25) \
X (down, unsigned, while (n-- > 0) a[n] = b[n] * k + 1) \
X (reverse, unsigned, EACH a[i] = b[n - i] * k) \
X (strides, unsigned char, EACH a[2 * i] = b[3 * i] * k + b[3 * i + 1]) \
X (widen, unsigned char, EACH ((unsigned *)a)[i] = b[i] * k) \
X (bytes, unsigned char, EACH a[i] = b[i] * k >> 3) \
X (invariant, unsigned, EACH a[i] = a[i] * b[3] + 1) \
X (total, unsigned, EACH a[5] += b[i] * k) \
X (near, unsigned, EACH a[i + 2] = a[i] * k + 3) \
X (far, unsigned, EACH a[i + 9] = a[i] * k + 3) \
X (ahead, unsigned, EACH a[i] = a[i + 1] * k + a[i + 5]) \
X (two_stores, unsigned, EACH { unsigned t = a[i] * k; a[i] = b[i] * k; b[i] = t; }) \
X (store_first, unsigned, EACH { a[i] = k; a[i + 70] = b[i] * k; }) \
X (dot, short, unsigned s = k; EACH s += a[i] * b[i]; return s) \
X (wide_sum, int, uint64_t s = k; EACH s += (int64_t)a[i] * b[i]; return s ^ s >> 32) \
X (float_sum, float, float s = 0; EACH s += a[i] * b[i]; return s) \
X (delay, unsigned, unsigned x = 1, y = 2, z = 3; \
   EACH { unsigned w = b[i] * k; a[i] = w + z; z = y; y = x; x = w; } return x + 3 * y + 5 * z) \
X (rotate, unsigned, unsigned x = 1, y = k; \
   EACH { unsigned t = x; x = y; y = t; a[i] = b[i] * x; } return x - y) \
X (twins, unsigned, unsigned x = 1, y = k; \
   EACH { unsigned w = b[i] * k; a[i] = x * w - y; x = y = w; } return x + y) \
X (previous, unsigned, unsigned x = 0, y = 0; EACH { y = x; x = b[i] * k; a[i] = x; } return y) \
X (older_sum, unsigned, unsigned x = 1, z = k; EACH { z = x; x += a[i] * b[i]; } return x + 3 * z) \
X (older_float, double, double y = 0, z = 3; EACH { y = z; z = 0.5 * a[i] + b[i]; } return 64 * y + z) \
X (counter, unsigned, int i; for (i = 0; i < n; i += 3) a[i] = b[i] * i; return i) \
X (inclusive, unsigned, int i; for (i = -2; i <= n; i += 2) a[i] = b[i] * k; return i) \
X (pointers, short, short *end = b + n; while (b < end) *a++ = *b++ * k; return a - (short *)to) \
X (wrapping, unsigned, for (unsigned i = -9, end = i + n; i != end; i++) *a++ = *b++ * i) \
X (near_top, unsigned, for (int i = INT_MAX - n; i < INT_MAX; i++) *a++ = *b++ * i) \
X (top_unsigned, unsigned, for (unsigned i = -3U - n; i < -3U; i += 2) *a++ = *b++ * i) \
X (narrow, unsigned, for (uint8_t i = 250; i != (uint8_t)(250 + n); i++) *a++ = b[i & 7] * k) \
X (no_memory, unsigned, unsigned s = 0, x = k; EACH { x += x >> 3; s ^= x * x * k; } return s) \
X (gather, unsigned, unsigned s = 0; EACH s += a[b[i] & 31] * k; return s) \
X (scatter, unsigned, EACH a[b[i] & 31] += b[i + 1] * k) \
X (column, unsigned, unsigned s = 0; EACH s += a[i * (k & 3)] * b[i]; return s) \
X (largest, int, int m = k; EACH { int t = b[i] / 3; m = t > m ? t : m; } return m) \
X (divide, unsigned, EACH a[i] = b[i] / k + b[i] % k) \
X (fixed_40, unsigned, for (int i = 0; i < 40; i++) a[i] = b[i] * k) \
X (fixed_37, short, unsigned s = 0; for (int i = 0; i < 37; i++) s += a[i] * b[i]; return s) \
X (nested, unsigned, for (int j = 0; j < 3; j++) EACH a[i + j] += b[i] * k) \
X (in_a_row, unsigned, int i = 0; do a[i] = b[i] * k; while (++i < n); do b[i] = a[i] * k; while (--i > 0))
/* clang-format on */

LOOPS (BOTH)

typedef long function (void *, void *, int, int);

static void
compare (const char *name, function *fast, function *stock, int is_float,
         int size)
{
  enum { words = 512, middle = 160 };
  static double start[words / 2], ours[words / 2], theirs[words / 2];
  for (int i = 0; i < words; i++)
    {
      float real = 1 + i % 13 * 0.125f;
      unsigned bits = (i + 1) * 2654435761U;
      memcpy ((char *)start + 4 * i, is_float ? (void *)&real : &bits, 4);
    }

  for (int n = 0; n <= 36; n++)
    for (int gap = -15; gap <= 14; gap++)
      {
        /* The first gap is wide enough for no overlap.  */
        int to = 4 * middle;
        int from = gap == -15 ? 16 : to + gap * size;
        memcpy (ours, start, sizeof start);
        memcpy (theirs, start, sizeof start);
        if (fast ((char *)ours + to, (char *)ours + from, n, 7)
                != stock ((char *)theirs + to, (char *)theirs + from, n, 7)
            || memcmp (ours, theirs, sizeof ours) != 0)
          {
            printf ("%s differs for n = %d, gap = %d\n", name, n, gap);
            exit (1);
          }
      }
}

int
main (void)
{
#define COMPARE(NAME, TYPE, ...)                                              \
  compare (#NAME, NAME, NAME##_stock, (TYPE)0.5 != 0, sizeof (TYPE));
  LOOPS (COMPARE)
  return 0;
}
