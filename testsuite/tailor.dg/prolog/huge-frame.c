/* Before a tail call, GCC closes a frame of 2 GiB by way of %rbp.  With fewer
   saved registers than stock code, that would be the caller's.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2" } */

void fill (char *);
int next (long);

int
roomy (long n)
{
  if (n)
    {
      char bytes[1L << 31];
      fill (bytes);
      fill (bytes);
    }
  return next (n);
}

/* { dg-final { scan-remark {not run: the frame is too large} } } */
/* { dg-final { same-as-stock } } */
