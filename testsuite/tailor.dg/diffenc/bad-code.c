/* Three reserved registers do not fit in one bit.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=diffenc -fplugin-arg-tailor-diffenc-bits=1" } */
/* { dg-error "leave no code for a difference" "" { target *-*-* } 0 } */

void
nothing (void)
{
}
