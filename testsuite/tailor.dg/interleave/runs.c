/* Outer iterations run in step, for any counts and however the arrays overlap.  */
/* { dg-do run } */
/* { dg-options "-O2 -ffp-contract=off -fplugin-arg-tailor-only=interleave,unroll" } */

#include "../check.h"

#define BOTH(name, body) \
  OPAQUE unsigned name (unsigned *y, const unsigned *x, int n, int m, unsigned k) \
  { unsigned total = 0; body return total; } \
  __attribute__ ((noipa, optimize ("O0"))) unsigned \
  name##_twin (unsigned *y, const unsigned *x, int n, int m, unsigned k) \
  { unsigned total = 0; body return total; }
#define ROWS for (int i = 0; i < n; i++)
#define COLUMNS for (int j = 0; j < m; j++)

BOTH (horner, ROWS { unsigned s = 0; COLUMNS s = s * s * y[i] + x[j]; y[i] = s; })
BOTH (rows, ROWS { unsigned s = 1; COLUMNS y[i * m + j] = s = s * s * k + x[i * m + j]; })
BOTH (columns, ROWS { unsigned s = 1; COLUMNS y[j * n + i] = s = s * s * k + y[j * n + i]; })
BOTH (sum, ROWS { unsigned s = 1; COLUMNS s = (s ^ x[i * m + j]) * s * k; total += s; })
BOTH (siblings, ROWS { unsigned s = 1; COLUMNS s = (s ^ x[i * m + j]) * s * k; COLUMNS s = (s + x[j]) * s * k; y[i] = s; })
/* The negation writes its result a word at a time.  */
BOTH (negated, ROWS { double g = -(k / (1.0 + (int)(x[i] & 255))); double s = 1; COLUMNS s = (s * g + 1) * 0.001; y[i] = (int)(s * 1e6); })

typedef unsigned kernel (unsigned *, const unsigned *, int, int, unsigned);

OPAQUE static unsigned
digest (kernel *run, int n, int m, int gap)
{
  unsigned data[300];
  for (int i = 0; i < 300; i++)
    data[i] = i * 2654435761u;
  unsigned result = run (data + 100 + gap, data + 100, n, m, 77);
  for (int i = 0; i < 300; i++)
    result = result * 33 + data[i];
  return result;
}

#define SAME(name) CHECK (digest (name, n, m, gap) == digest (name##_twin, n, m, gap))

int
main (void)
{
  for (int n = 0; n < 10; n++)
    for (int m = 0; m < 7; m++)
      for (int gap = -70; gap < 70; gap += gap > -9 && gap < 9 ? 1 : 5)
        SAME (horner), SAME (rows), SAME (columns), SAME (sum), SAME (siblings),
          SAME (negated);
  return 0;
}

/* { dg-final { scan-remark-in horner {outer loop in step} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in rows {outer loop in step} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in columns {outer loop in step} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in sum {outer loop in step} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in negated {outer loop in step} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in siblings {outer loop in step} { target mips*-*-* } } } */
