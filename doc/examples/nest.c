/* For "ssp": each row is one long recurrence, but rows are independent.  */

void
decay (float *restrict out, const float *restrict in, int rows, int columns)
{
  for (int i = 0; i < rows; i++)
    {
      float x = 0;
      for (int j = 0; j < columns; j++)
        x = (x * x * 0.25f + in[i * columns + j]) * 0.75f;
      out[i] = x;
    }
}
