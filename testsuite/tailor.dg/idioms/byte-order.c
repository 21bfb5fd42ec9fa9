/* Words that are stored by bytes, in either order.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=byte-order" } */

#include "../check.h"

typedef unsigned char byte;

OPAQUE void
little (byte *p, unsigned v)
{
  p[0] = v, p[1] = v >> 8, p[2] = v >> 16, p[3] = v >> 24;
}

OPAQUE void
big (byte *p, const unsigned long long *values, int n)
{
  for (int i = 0; i < n; ++i)
    {
      unsigned long long v = values[i];
#pragma GCC unroll 8
      for (int shift = 56; shift >= 0; shift -= 8)
        *p++ = v >> shift;
    }
}

OPAQUE int
read_between (byte *p, const byte *q, unsigned v)
{
  p[0] = v, p[1] = v >> 8;
  int seen = *q;
  p[2] = v >> 16, p[3] = v >> 24;
  return seen;
}

OPAQUE void
device (volatile byte *p, unsigned v)
{
  p[0] = v, p[1] = v >> 8, p[2] = v >> 16, p[3] = v >> 24;
}

OPAQUE void
narrow (byte *p, short v)
{
  p[0] = v, p[1] = v >> 8, p[2] = (unsigned short)v >> 16, p[3] = v >> 24;
}

OPAQUE unsigned
halves (const byte *p)
{
  return (unsigned short)(p[0] << 8 | p[1]) * 3 + (unsigned short)(p[3] << 8 | p[2]);
}

int
main (void)
{
  byte b[20] = { 0 };
  little (b + 1, 0x84030201);
  CHECK (!__builtin_memcmp (b, "\0\1\2\3\204", 6));
  CHECK (halves (b + 1) == 0x0102 * 3 + 0x8403);
  big (b + 1, (unsigned long long[]){ 0x8102030405060708, 9 }, 2);
  CHECK (!__builtin_memcmp (b, "\0\201\2\3\4\5\6\7\10\0\0\0\0\0\0\0\11", 18));
  CHECK (read_between (b, b + 1, 0x5500) == 0x55);
  narrow (b, -2);
  CHECK (!__builtin_memcmp (b, "\376\377\0\377", 4));
  return 0;
}

/* { dg-final { scan-function-not little {\tsb\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not big {\tsb\t} { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-function-not halves wsbh { target mips-*-* mipsel-*-* } } } */
/* { dg-final { scan-remark-not-in read_between {as one word} } } */
/* { dg-final { scan-remark-not-in device {as one word} } } */
/* { dg-final { scan-remark-not-in narrow {as one word} } } */
