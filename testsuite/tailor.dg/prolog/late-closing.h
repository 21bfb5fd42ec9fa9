long *fill (long *), step (long);

long
walk (long n)
{
  long links[64];
  if (__builtin_expect (n == 1, 0))
    {
      long a = step (1), b = step (2);
      step (step (a) + a * b);
    }
  long *p = fill (links);
  return p[p[p[p[4]]]];
}
