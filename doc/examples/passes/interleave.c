void
evaluate (float *restrict y, const float *restrict c)
{
  for (int i = 0; i < 8; ++i)
    {
      float sum = 0;
      for (int k = 0; k < 32; ++k)
        sum = sum * y[i] + c[k];
      y[i] = sum;
    }
}
