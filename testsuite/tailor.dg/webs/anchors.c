/* Several small variables are reached from one base.  A lone one is not, nor
   one that is weak, large or placed by the user.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -fplugin-arg-tailor-only=webs" } */

#include "../check.h"

static int first, second;
__attribute__ ((visibility ("hidden"))) int third;
static char fourth;

__attribute__ ((weak)) int weak_one, weak_two, weak_three, weak_four;
int large_one[999], large_two[999], large_three[999], large_four[999];
__attribute__ ((section ("mine"))) int placed_one, placed_two, placed_three,
    placed_four;

OPAQUE int *
lone (void)
{
  return &second;
}

OPAQUE int
several (int n)
{
  first += n;
  second += first;
  third += second;
  return fourth += third;
}

OPAQUE int
others (int n)
{
  return ++weak_one + ++weak_two + ++weak_three + ++weak_four + ++large_one[n]
         + ++large_two[n] + ++large_three[n] + ++large_four[n] + ++placed_one
         + ++placed_two + ++placed_three + ++placed_four;
}

int
main (void)
{
  *lone () = 10;
  CHECK (several (2) == 12 && several (1) == 39 && *lone () == 15);
  CHECK (others (5) == 12 && third == 27);
  return 0;
}

/* { dg-final { scan-remark {reaches 4 variables from one base} } } */
/* { dg-final { scan-function-not several {first|second|third|fourth} } } */
/* { dg-final { scan-function-not lone {ANCHOR} } } */
/* { dg-final { scan-function-not others {ANCHOR} } } */
