/* The loops that GCC vectorises are still vectorised, short ones too.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2" } */

int a[1024], b[1024], rows[64][8];

void
whole (void)
{
  for (int i = 0; i < 1024; i++)
    a[i] += b[i];
}

void
nested (int n)
{
  for (int row = 0; row < n; row++)
    for (int i = 0; i < 8; i++)
      rows[row][i] += b[i];
}

/* { dg-final { scan-function whole {\tpaddd\t} } } */
/* { dg-final { scan-function nested {\tpaddd\t} } } */
/* { dg-final { scan-function-not nested {\taddl\t%e} } } */
