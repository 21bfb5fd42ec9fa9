/* Pointers with no names are told apart by where they come from.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=alias" } */

char *source (void), *target (void);

int
two_origins (void) /* { dg-warning "1 likely independent, 0 unknown" } */
{
  long from = (long)source (), to = (long)target ();
  ((char *)to)[1] = 1;
  return ((char *)from)[1];
}

int
one_origin (long i, long j) /* { dg-warning "0 likely independent, 1 unknown" } */
{
  long from = (long)source ();
  ((char *)from)[i * 3] = 1;
  return ((char *)from)[j * 5];
}
