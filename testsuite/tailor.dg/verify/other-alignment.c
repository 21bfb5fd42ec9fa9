/* The return address counts towards the alignment of a frame.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-enable=prolog" } */

long callee (long);

__attribute__ ((ms_abi)) long
caller (long n)
{
  return callee (n) + 1;
}
