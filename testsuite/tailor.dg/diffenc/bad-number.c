/* The ABI alone needs more registers than this.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=diffenc -fplugin-arg-tailor-diffenc-registers=16,8" } */
/* { dg-error "'8' is not a number of registers from 12 to 29" "" { target *-*-* } 0 } */

void
nothing (void)
{
}
