/* Once LOW is known to be 1, the test LOW <= HIGH may become HIGH > 0.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-thread-jumps -fplugin-arg-tailor-only=limited-combine" } */

long fetch (int);
void complain (void), take (long);

void
pick (int count)
{
  long low, high;
  if (count == 1)
    {
      low = 1;
      high = fetch (1);
      if (high == 0)
        return take (0);
    }
  else
    {
      low = fetch (1);
      high = fetch (2);
    }
  if (__builtin_expect (low > high, 0))
    complain ();
  take (high - low);
}
