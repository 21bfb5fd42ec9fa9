/* For "prolog": a reader whose usual path returns at once, through an argument
   that its rare path keeps across calls.  */

#include <stdio.h>
#include <string.h>

struct stream
{
  const char *next, *end;
  char buffer[512];
  int refills;
};

__attribute__ ((noinline)) int
read_byte (struct stream *s, int filler)
{
  if (s->next == s->end)
    {
      memset (s->buffer, filler, sizeof s->buffer);
      s->end = s->buffer + snprintf (s->buffer, 8, "%d", filler) + 500;
      s->next = s->buffer;
      s->refills += filler;
    }
  return *s->next++;
}

int
main (void)
{
  static struct stream s;
  int sum = 0;
  for (int i = 0; i < 200000; ++i)
    sum += read_byte (&s, i & 7);
  printf ("%d %d\n", sum, s.refills);
  return 0;
}
