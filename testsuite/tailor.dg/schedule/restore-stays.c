/* A restore is not lifted under another name, which would leave the register
   unrestored when the frame has gone.  The checker of frames would see that.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fPIC -funwind-tables" } */

#include "../check.h"

unsigned table[16];

unsigned
finish (unsigned a, unsigned b, unsigned c, unsigned d)
{
  if (RARELY (!(c * table[b & 15])))
    a ^= stranger (b * b);
  return (d + calls_made) ^ a;
}

unsigned
twice (unsigned a, unsigned b, unsigned c, unsigned d)
{
  d += stranger (d);
  if (RARELY (!(c * table[b & 15])))
    a ^= stranger (b * b);
  return d ^ a;
}
