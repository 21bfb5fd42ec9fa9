/* A copy to or from an object whose bytes are in reverse order stays a copy.  */
/* { dg-do run } */
/* { dg-options "-O2 -Wno-scalar-storage-order -fplugin-arg-tailor-only=idioms" } */

#include "../check.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define OTHER "big-endian"
#else
#define OTHER "little-endian"
#endif

struct __attribute__ ((scalar_storage_order (OTHER))) word { unsigned value; };

__attribute__ ((noipa)) unsigned
sum (unsigned x)
{
  struct word words[2];
  for (int i = 0; i < 2; ++i)
    {
      unsigned plain = x + i;
      __builtin_memcpy (&words[i], &plain, 4);
    }
  return words[0].value + words[1].value;
}

int
main (void)
{
  CHECK (sum (0x01020304) == 0x04030201 + 0x05030201);
  return 0;
}
