/* The scheduler will hide the conversion of each sample, which all lanes share,
   so its latency must not count against them.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kf1_1 -fplugin-arg-tailor-only=interleave" } */

void
resonate (const short *samples, int length, float *gains, int count)
{
  for (int k = 0; k < count; k++)
    {
      float last = 0, older = 0;
      for (int t = 0; t < length; t++)
        {
          float next = gains[k] * last - older + samples[t];
          older = last;
          last = next;
        }
      gains[k] = last;
    }
}

/* { dg-final { scan-remark {outer loop in step} } } */
