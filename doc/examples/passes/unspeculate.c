int
run (const unsigned *pc, int *r)
{
  for (;;)
    {
      unsigned word = *pc++;
      if (word & 1)
        ++r[1];
      else if (word & 2)
        ++r[0];
      else if (word & 4)
        return word;
    }
}
