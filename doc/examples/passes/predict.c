void flush (void);

int
put (int *p, int n)
{
  if (n > p[2])
    flush ();
  p[1]++;
  return *p;
}
