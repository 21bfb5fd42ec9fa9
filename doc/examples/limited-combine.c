/* For "limited-combine": a packet filter that collects a verdict in a flag,
   and tests it after the paths have joined.  */

#include <stdio.h>

struct packet
{
  unsigned char protocol, flags;
  unsigned short port;
};
struct counters
{
  unsigned seen, dropped, bytes, ports, last, mixed, high, low;
};

__attribute__ ((noinline)) int
filter (const struct packet *p, struct counters *c)
{
  int verdict = 0, cost = 1;
  if (p->protocol == 6)
    {
      c->ports += p->port;
      if (p->flags & 2)
        {
          verdict = 1;
          cost = 2;
          c->last = p->port;
        }
    }
  else if (p->protocol != 17)
    {
      verdict = 2;
      cost = 4;
      c->dropped++;
    }
  c->bytes += cost;
  return verdict;
}

int
main (void)
{
  struct counters c = { 0 };
  static const struct packet packets[]
      = { { 6, 0, 80 }, { 17, 0, 53 }, { 6, 0, 443 }, { 17, 0, 123 } };
  int sum = 0;
  for (int i = 0; i < 100000; ++i)
    sum += filter (&packets[i / 64 & 3], &c);
  printf ("%d %u\n", sum, c.bytes);
  return 0;
}
