/* No load runs past what the source reads.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-tailor-only=pipeline" } */

#include <sys/mman.h>
#include <unistd.h>

__attribute__ ((noipa)) int
squares (const int *p, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum ^= p[i] * p[i] * p[i] + i;
  return sum;
}

int
main (void)
{
  long page = sysconf (_SC_PAGESIZE);
  char *area = mmap (0, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED || mprotect (area + page, page, PROT_READ) != 0)
    return 2;
  for (int n = 0, expected = 0; n < 70; expected ^= n++)
    if (squares ((int *)(area + 2 * page) - n, n) != expected
        || squares ((int *)(area + page), n) != expected)
      return 1;
  return 0;
}

/* { dg-final { scan-remark {:13:.*loop pipelined} { target mips-*-* mipsel-*-* } } } */
