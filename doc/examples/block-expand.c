/* For "block-expand": a scanner whose arms all jump to one hashing step.  */

#include <stdio.h>

struct tally
{
  unsigned digits, letters, others, hash;
};

__attribute__ ((noinline)) void
scan (const char *p, const char *end, struct tally *result)
{
  struct tally t = *result;
  for (; p != end; ++p)
    {
      int c = *p;
      if (c <= ' ')
        t.others++, t.hash = t.hash >> 1 ^ t.others;
      else if (c <= '9')
        t.digits += t.hash & c, t.hash++;
      else
        t.letters++, t.hash ^= c;
      t.hash = (t.hash << 2) + (t.hash >> 5) + (t.hash >> 11)
               + (t.letters << 3) + t.digits;
    }
  *result = t;
}

int
main (void)
{
  static char text[3000];
  struct tally t = { 0 };
  for (int i = 0; i < 3000; ++i)
    text[i] = i % 100 == 98 ? '7' : i % 100 == 99 ? ' ' : 'a' + i % 26;
  for (int i = 0; i < 100; ++i)
    scan (text, text + 3000, &t);
  printf ("%u %u %u %u\n", t.digits, t.letters, t.others, t.hash);
  return 0;
}
