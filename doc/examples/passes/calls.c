int table[16];

__attribute__ ((noinline)) static int
look_up (int i)
{
  return table[i];
}

int
twice (int i)
{
  return look_up (look_up (i)) + 1;
}
