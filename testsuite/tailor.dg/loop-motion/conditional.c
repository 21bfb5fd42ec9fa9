/* A conditional update leaves its loop, with no flag, and then its branch goes.  So
   does a store beside a rare call, which still sees it.  A counter that is never
   updated is never stored.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=loop-motion,select" } */

#include <sys/mman.h>

#include "../check.h"

int total, seen;

OPAQUE void
counts (const short *p, int n)
{
  for (int i = 0; i < n; i++)
    if (p[i] > 3)
      total += 6;
}

OPAQUE void
may_overlap (const int *p, int n, int *count)
{
  int limit = *count;
  for (int i = 0; i < n; i++)
    if (p[i] > limit)
      *count += 6;
}

OPAQUE void
look (void)
{
  seen += total;
}

OPAQUE void
seldom_calls (const int *p, int n)
{
  for (int i = 0; i < n; i++)
    {
      total += 6;
      if (RARELY (p[i] < 0))
        look ();
    }
}

int
main (void)
{
  short levels[] = { 1, 4, 9, 2 };
  int cells[] = { 5, 0, -1, 7 };
  counts (levels, 4);
  CHECK (total == 12);
  seldom_calls (cells, 4);
  CHECK (total == 36 && seen == 30);
  may_overlap (cells, 4, &cells[1]);
  CHECK (cells[1] == 18);
  int *read_only = mmap (0, 4, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  may_overlap (cells + 2, 1, read_only);
  return 0;
}

/* { dg-final { scan-remark-in counts {guarding this store with a flag} } } */
/* { dg-final { scan-remark-in counts {stores deferred: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in counts {select: replaces a branch} { target mips*-*-* } } } */
/* { dg-final { scan-remark-not-in may_overlap {guarding this store} } } */
/* { dg-final { scan-remark-in may_overlap {stores deferred: 1} { target mips*-*-* } } } */
/* { dg-final { scan-remark-in seldom_calls {stores deferred: 1} { target mips*-*-* } } } */
