/* PowerPC reads a float that a call returns as a double, with no conversion.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=coalesce" } */

void take (unsigned long long);

void
bits_of_rounded (long long whole)
{
  union { double rounded; unsigned long long bits; } u = { (float)whole };
  take (u.bits);
}
