/* Blocks of each small size, at each alignment, change just their own bytes. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=small-blocks,library-paths" } */

#include "../check.h"

#include <string.h>

#define SIZED(N)                                                              \
  OPAQUE void fill_##N (char *p, int c) { memset (p, c, N); }                 \
  OPAQUE void *move_##N (char *p, char *q) { return memmove (p, q, N); }      \
  OPAQUE int same_##N (char *p, char *q) { return !memcmp (p, q, N); }
#define SIZES(X) X (3) X (4) X (5) X (7) X (18) X (24) X (25) X (26) X (27) X (32) X (128)
SIZES (SIZED)

OPAQUE void any_fill (char *p, int c, size_t n) { memset (p, c, n); }
OPAQUE void *any_move (char *p, char *q, size_t n) { return memmove (p, q, n); }
OPAQUE void *any_copy (char *p, char *q, size_t n) { return memcpy (p, q, n); }
OPAQUE size_t length (const char *p) { return strlen (p); }
OPAQUE int is_magic (char *p) { return !memcmp (p, "\377magic", 7); }

OPAQUE unsigned long long
get (const char *p)
{
  unsigned long long v;
  memcpy (&v, p, sizeof v);
  return v;
}

OPAQUE void
put (char *p, unsigned long long v)
{
  memcpy (p, &v, sizeof v);
}

static char bytes[200] __attribute__ ((aligned (8)));

static void
reset (void)
{
  for (volatile int i = 0; i < 200; ++i)
    bytes[i] = i + 1;
}

/* N bytes at AT are those that were at FROM, or 0xee; and the rest as ever.  */
static void
check (int at, int n, int from)
{
  for (volatile int i = 0; i < 200; ++i)
    CHECK (bytes[i] == (char)(i < at || i >= at + n ? i + 1
                              : from < 0 ? 0xee : from + i - at + 1));
  reset ();
}

static void
try_size (int n, void (*fill) (char *, int), void *(*move) (char *, char *),
          int (*same) (char *, char *))
{
  char copy[140];
  for (int at = 4; at < 8; ++at)
    {
      fill (bytes + at, 0x1ee);
      check (at, n, -1);
      for (int from = 0; from < 12; ++from)
        {
          CHECK (move (bytes + at, bytes + from) == bytes + at);
          check (at, n, from);
        }
      for (int odd = 0; odd <= n; ++odd)
        {
          any_copy (copy + 1, bytes + at, n + 1);
          copy[1 + odd] ^= 0x80;
          CHECK (same (copy + 1, bytes + at) == (odd == n));
        }
    }
}

int
main (void)
{
  reset ();
#define TRY(N) try_size (N, fill_##N, move_##N, same_##N);
  SIZES (TRY)
  for (int n = 0; n < 40; ++n)
    for (int at = 4; at < 8; ++at)
      {
        any_fill (bytes + at, 0x1ee, n);
        check (at, n, -1);
        CHECK (any_move (bytes + at, bytes + 5, n) == bytes + at);
        check (at, n, 5);
        bytes[at + n] = 0;
        CHECK (length (bytes + at) == (size_t)n);
        reset ();
      }
  put (bytes + 1, get (bytes + 3));
  check (1, 8, 3);
  CHECK (is_magic ("\377magic") && !is_magic ("\377magics"));
  return 0;
}

/* { dg-final { scan-function-not fill_128 memset { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not move_32 memmove { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not same_18 memcmp { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not get {\tsw\t|addiu\t\$sp} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not put {\tsw\t|addiu\t\$sp} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function move_128 memmove { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark {a short copy in line} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark {a short fill in line} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark {short string in line} { target mips-*-* mipsel-*-* } } } */
