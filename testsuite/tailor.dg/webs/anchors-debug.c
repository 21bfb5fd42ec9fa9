/* Debug information that names a variable does not keep it from its base.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug" } */

static int a = 1, b = 2, c = 3, d = 4;

int
early (int x)
{
  static int *const p = &a;
  return x + (p == &b);
}

int
late (int x)
{
  return d += c += b += a += x;
}

/* { dg-final { scan-remark {reaches 4 variables from one base} } } */
