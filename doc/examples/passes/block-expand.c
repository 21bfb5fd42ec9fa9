void
sift (int *p, int n)
{
  for (; n--; p += 3)
    if (p[0] & 1)
      p[1] = p[0];
    else
      p[2] += p[0];
}
