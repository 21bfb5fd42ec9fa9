/* Loops that keep state in memory while they store through another pointer.
   NAME and ATTRIBUTES let a test have two versions of each.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef STATE
#define STATE
struct state
{
  unsigned sum, count;
  unsigned short bits;
  signed char last;
  unsigned char *out;
  unsigned limit, mask, rare;
};
unsigned global_sum, global_count;

__attribute__ ((noipa, cold)) static void
drain (struct state *s)
{
  s->rare += s->sum ^ s->count;
  s->count = 0;
}
#endif

#define LOOP(name)                                                            \
  ATTRIBUTES void NAME (name) (struct state * s, unsigned char *out,          \
                               const unsigned char *in, int n)

LOOP (fields)
{
  for (int i = 0; i < n; i++)
    {
      out[i] = in[i] ^ s->mask;
      s->sum += in[i];
      s->count++;
    }
}

LOOP (total)
{
  unsigned *total = &s->sum;
  while (n-- > 0)
    {
      out[n] = in[n] + 1;
      *total += n;
    }
}

LOOP (globals)
{
  for (int i = 0; i < n; i++)
    {
      global_sum += in[i];
      out[i] = global_count++;
    }
}

/* The pointer is in memory, and moves only at times.  */
LOOP (filter)
{
  s->out = out;
  asm volatile ("" ::: "memory");
  for (int i = 0; i < n; i++)
    {
      s->sum += in[i];
      if (in[i] & 3)
        {
          *s->out++ = in[i];
          s->count++;
        }
      /* Stop short of overwriting the pointer itself.  */
      if (s->out == (unsigned char *)&s->out)
        break;
    }
}

/* No count: the store is tested in place.  */
LOOP (scatter)
{
  for (unsigned at = n; at != 0; at = at * 7 / 8)
    {
      out[at] = s->sum;
      s->sum += s->count * s->mask + s->limit;
      s->count += s->rare;
      s->mask ^= at;
      s->rare++;
    }
}

LOOP (narrow)
{
  for (int i = 0; i < n; i++)
    {
      s->bits = s->bits << 1 ^ in[i];
      s->sum += s->last;
      if (s->bits % 61 == 0)
        return;
      out[i] = s->bits;
      s->count += s->last;
    }
}

LOOP (cold_call)
{
  for (int i = 0; i < n; i++)
    {
      if (__builtin_expect (in[i] < 24, 0))
        drain (s);
      s->count++;
      s->sum += in[i] * s->count;
    }
}

LOOP (table)
{
  for (const unsigned char *end = in + n; in < end; in++)
    {
      s->sum += s->count;
      out[s->sum & 15]++;
      s->count += 3;
    }
}

LOOP (words)
{
  unsigned *to = (unsigned *)((__UINTPTR_TYPE__)out & -4);
  for (int row = 0; row < 2; row++)
    for (int i = 0; i < n / 4; i++)
      {
        s->sum += s->limit;
        to[i] += s->sum;
        s->count += s->mask;
      }
}

#undef LOOP
#undef NAME
#undef ATTRIBUTES
