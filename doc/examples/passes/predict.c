void flush (void);

int
put (int *p, int flags)
{
  if (flags & 4)
    flush ();
  else
    p[1]++;
  return *p;
}
