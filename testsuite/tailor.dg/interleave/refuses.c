/* Each of these nests must keep its order.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=interleave" } */

unsigned a[40][40], out[40];

#define NEST(name, step, end) \
  unsigned name (unsigned k) { unsigned t = 1; \
    for (int i = 1; i < 40; i++) { unsigned s = 1; \
      for (int j = 0; j < 39; j++) { s *= s * k; step; } end; } \
    return t; }

NEST (skewed, a[i][j] = s += a[i - 1][j + 1], )
NEST (chained, s += a[i][j] + t, t = s)
NEST (diverging, if (a[i][j] > s) a[i][j] = s, out[i] = s)
NEST (device, s += *(volatile unsigned *)&a[i][j], out[i] = s)

/* Only the last H is returned, but any of them may overflow.  */
float
flags (float *restrict y, const float *restrict x, int n, int m)
{
  float h = 0;
  for (int i = 0; i < n; i++)
    {
      float g = y[i];
      h = x[i];
      for (int j = 0; j < m; j++)
        h = h * h + 0.125f, g = g * g + 0.125f;
      y[i] = g;
    }
  return h;
}

/* { dg-final { scan-remark-in flags {would lose floating-point exceptions} } } */
/* { dg-final { scan-remark-in skewed {memory of the one before} } } */
/* { dg-final { scan-remark-in chained {result of the one before} } } */
/* { dg-final { scan-remark-in diverging {may branch differently} } } */
/* { dg-final { scan-remark-in device {a volatile access} } } */
/* { dg-final { same-as-stock } } */
