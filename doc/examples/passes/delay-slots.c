int
add_pair (int **p)
{
  int *pair = *p;
  return pair ? pair[0] + pair[1] : -1;
}
