/* The search for readable memory ends although the base of an address with an
   offset lives around a loop.  */
/* { dg-options "-O2 -fplugin-arg-tailor-only=delay-slots,schedule" } */

static volatile int table[64];

int
sum (int n)
{
  int total = 0;
  while (table[n & 63])
    total += table[40] + n--;
  return total + table[40];
}
