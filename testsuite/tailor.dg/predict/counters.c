/* The build that reads a profile looks for counters where GCC's own guesses
   put them, so only the late guess is made here.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fprofile-generate -fplugin-arg-tailor-only=predict" } */

int seen[3];

void
tally (const int *p, int n)
{
  for (int i = 0; i < n; ++i)
    if (p[i] == 5)
      ++seen[0];
    else if (p[i] > 9)
      seen[1] ^= i;
}

/* { dg-final { scan-remark {revises GCC} } } */
/* { dg-final { scan-remark-not {revises GCC.*\n.*revises GCC} } } */
