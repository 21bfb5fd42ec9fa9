/* -O3 asks for the VR4130's padding, but no other core gets it.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O3 -fplugin-arg-tailor-disable=small-switches" } */

#include "table.c"

/* { dg-final { scan-remark {jumps into a table of 9 branches} } } */
