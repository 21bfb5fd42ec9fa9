/* The program that "./bootstrap demo" builds: it splits text into words,
   counts them in a hash table, and smooths the counts with a small filter.  */

#include <stdio.h>
#include <stdlib.h>

enum
{
  BUCKETS = 256,
  TAPS = 8
};

struct word
{
  struct word *next;
  unsigned hash;
  int count;
};
struct buffer
{
  char *bytes;
  int used, room;
};

static struct word *buckets[BUCKETS];
static int counts[BUCKETS + TAPS], smooth[BUCKETS];

__attribute__ ((noinline)) static void
append (struct buffer *b, int c)
{
  if (b->used == b->room)
    {
      b->room = 2 * b->room + 16;
      b->bytes = realloc (b->bytes, b->room);
      if (!b->bytes)
        abort ();
    }
  b->bytes[b->used++] = (char)c;
}

__attribute__ ((noinline)) static struct word *
intern (unsigned hash)
{
  struct word *w;
  for (w = buckets[hash % BUCKETS]; w; w = w->next)
    if (w->hash == hash)
      return w;
  w = calloc (1, sizeof *w);
  if (!w)
    abort ();
  w->hash = hash;
  w->next = buckets[hash % BUCKETS];
  return buckets[hash % BUCKETS] = w;
}

__attribute__ ((noinline)) static void
filter (void)
{
  static const int weights[TAPS] = { 1, 7, 21, 35, 35, 21, 7, 1 };
  for (int tap = 0; tap < TAPS; ++tap)
    for (int i = 0; i < BUCKETS; ++i)
      smooth[i] += weights[tap] * counts[i + tap];
}

int
main (void)
{
  struct buffer text = { 0 };
  unsigned seed = 1, hash = 0, sum = 0;
  for (int i = 0; i < 100000; ++i)
    {
      seed = seed * 69069 + 1;
      append (&text, i % 4 == 3 ? ' ' : 'a' + (int)(seed >> 29));
    }
  for (int i = 0; i < text.used; ++i)
    if (text.bytes[i] != ' ')
      hash = hash * 31 + text.bytes[i];
    else
      {
        counts[hash % BUCKETS] = ++intern (hash)->count;
        hash = 0;
        if (i % 2048 == 3)
          filter ();
      }
  for (int i = 0; i < BUCKETS; ++i)
    sum = sum * 3 + smooth[i];
  printf ("%u\n", sum);
  return 0;
}
