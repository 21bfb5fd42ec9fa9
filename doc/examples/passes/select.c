unsigned
order (unsigned a, unsigned b, int flags)
{
  if (flags & 1)
    {
      unsigned t = a;
      a = b;
      b = t;
    }
  return a * 4 + b;
}
