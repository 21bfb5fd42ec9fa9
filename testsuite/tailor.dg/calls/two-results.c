/* A call whose result is in two registers names its callee twice.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=calls" } */

static __attribute__ ((noinline)) _Complex float
twice (_Complex float x)
{
  return x + x;
}

volatile _Complex float input = 1 + 2i;

int
main (void)
{
  return twice (input) != 2 + 4i;
}
