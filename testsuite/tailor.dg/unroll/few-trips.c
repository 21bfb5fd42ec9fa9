/* A loop that turns out to be short has paid for one comparison and one branch,
   and the loop that it then runs folds its steps too.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kc -fplugin-arg-tailor-only=unroll" } */

void
mix (unsigned *out, const unsigned *a, const unsigned *b, int n)
{
  do
    out[n] = a[n] ^ b[n];
  while (--n > 0);
}

/* { dg-final { scan-function mix {slt\t\$\d+,\$7,\d+} } } */
/* { dg-final { scan-remark {loop unrolled 2 times, each with its test} } } */
