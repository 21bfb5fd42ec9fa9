int
charge (int *p, int k)
{
  int cost = 1;
  if (k)
    cost = p[k];
  p[0] += cost;
  return p[1] << cost;
}
