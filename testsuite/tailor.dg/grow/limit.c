/* A loop that would be unrolled is not, if the unit may not grow.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=unroll -fplugin-arg-tailor-grow=0" } */

void
square (int *p)
{
  for (int i = 0; i < 1200; ++i)
    p[i] *= p[i];
}

/* { dg-final { same-as-stock } } */
