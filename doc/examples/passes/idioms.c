void
put (unsigned char *p, unsigned x)
{
  p[0] = x >> 24;
  p[1] = x >> 16;
  p[2] = x >> 8;
  p[3] = x;
}

int
is_before (unsigned long long a, unsigned long long b)
{
  return a < b;
}
