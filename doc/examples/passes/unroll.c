void
square (int *p)
{
  for (int i = 0; i < 12; ++i)
    p[i] *= p[i];
}
