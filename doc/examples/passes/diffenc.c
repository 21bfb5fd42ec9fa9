int
mix (const int *p, int a)
{
  return (p[0] << 2 ^ a) + (p[1] & p[2]);
}
