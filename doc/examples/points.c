/* A polynomial at many points: each sum is one long recurrence.  */

float coefficients[32] = { 1, 2, 3 }, points[200];

__attribute__ ((noinline)) void
evaluate (void)
{
  for (int i = 0; i < 200; ++i)
    {
      float sum = 0;
      for (int k = 0; k < 32; ++k)
        sum = sum * points[i] + coefficients[k];
      points[i] = sum;
    }
}

int
main (void)
{
  for (int round = 0; round < 50; ++round)
    evaluate ();
}
