/* An asm may read the address by which its function was called.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-Os -mips16 -fPIC -fplugin-arg-tailor-only=base-copies" } */

__attribute__ ((noinline)) static long
own_address (void)
{
  long address;
  asm volatile ("move %0,$25" : "=d" (address));
  return address;
}

long twice (void) { return 2 * own_address (); }

/* { dg-final { same-as-stock } } */
