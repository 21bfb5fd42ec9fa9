void
square (int *p)
{
  for (int i = 0; i < 24; ++i)
    p[i] *= p[i];
}
