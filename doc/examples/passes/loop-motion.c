unsigned state;

void
noise (char *out)
{
  for (int i = 0; i < 100; ++i)
    out[i] = state = state * 5 + 1;
}
