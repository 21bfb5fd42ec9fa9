/* Each function has one query, and each kind of answer is given.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=alias" } */

int first[8], second[8];

int
objects (long i, long j) /* { dg-warning "0 dependent, 1 independent" } */
{
  first[i] = 1;
  return second[j];
}

int
one_byte (char *p) /* { dg-warning "1 dependent, 0 independent" } */
{
  p[3] = 1;
  return *(int *)p;
}

int
odd_and_even (char *p, long i, long j) /* { dg-warning "0 dependent, 1 independent" } */
{
  p[2 * i] = 1;
  return p[2 * j + 1];
}

int
types (int *p, short *q) /* { dg-warning "0 independent, 1 likely independent" } */
{
  *q = 1;
  return *p;
}

int
any_element (int *p, long i, long j) /* { dg-warning "0 likely independent, 1 unknown" } */
{
  p[i] = 1;
  return p[j];
}

/* What is loaded is taken for an offset, so the store is to a global.  */
extern char bytes[];
void fill (int *);

int
global_or_stack (void) /* { dg-warning "likely independent, 0 unknown" } */
{
  int local[2];
  fill (local);
  *(int *)(bytes + local[0]) = 1;
  return local[1];
}

/* The asm may give the address of its operand.  */
int
leaked_by_asm (void) /* { dg-warning "1 dependent, 0 independent" } */
{
  int local, *p;
  asm ("" : "=r"(p) : "m"(local));
  *p = 1;
  return local;
}
