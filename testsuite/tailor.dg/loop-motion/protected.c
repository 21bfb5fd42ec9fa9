/* No load or store is added where the source has none: memory that the source
   only reads is read-only here, and what it does not touch is unmapped.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=loop-motion" } */

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct record
{
  int key, hits, sum, scale;
};

__attribute__ ((noipa)) void
count (struct record *r, char *out, const char *in, int n)
{
  for (int i = 0; i < n; i++)
    {
      out[i] = r->key;
      if (__builtin_expect (in[i], 1))
        {
          r->hits++;
          r->sum += r->scale;
        }
    }
}

__attribute__ ((noipa, cold)) void
release (struct record *r)
{
  mprotect (r, sizeof *r, PROT_NONE);
}

__attribute__ ((noipa)) void
count_until_released (struct record *r, int n)
{
  for (int i = 0; i < n; i++)
    {
      r->hits += r->key;
      r->sum += r->hits;
      if (__builtin_expect (r->sum > 100, 0))
        {
          release (r);
          n = n / 1000;
        }
    }
}

int
main (void)
{
  long page = sysconf (_SC_PAGESIZE);
  char *map = mmap (0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  struct record *r = (struct record *)map;
  char out[32], none[32] = { 0 }, some[32] = { 0, 1, 1 };
  *r = (struct record){ 1, 0, 0, 5 };
  count (r, out, some, 32);
  if (r->hits != 2 || r->sum != 10)
    abort ();

  mprotect (map, page, PROT_READ);
  mprotect (map + page, page, PROT_NONE);
  count (r, out, none, 32);
  count ((struct record *)(map + page - sizeof (int)), out, none, 32);

  mprotect (map, page, PROT_READ | PROT_WRITE);
  count_until_released (r, 500);
  return 0;
}

/* { dg-final { scan-remark {stores deferred: 2.*page-tested: 3} { target mips*-*-* } } } */
