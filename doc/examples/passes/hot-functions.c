int
sum (int *p, int n)
{
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += p[i];
  return total;
}
